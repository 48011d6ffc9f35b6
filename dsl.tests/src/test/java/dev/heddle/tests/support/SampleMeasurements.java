package dev.heddle.tests.support;

/** Outputs of benchmarks with invented figures, in the tools' formats and with the lines that people paste around them. */
public final class SampleMeasurements {
    public static final String WRITE_BW = """
            alice@n02:~$ ib_write_bw -a n01
            ---------------------------------------------------------------------------------------
                                RDMA_Write BW Test
             Dual-port       : OFF\t\tDevice         : mlx5_0
             Number of qps   : 1\t\tTransport type : IB
             Mtu             : 2048[B]
             Link type       : IB
            ---------------------------------------------------------------------------------------
             local address: LID 0x0a QPN 0x0047 PSN 0x1b2c3d
             remote address: LID 0x0b QPN 0x0048 PSN 0x4e5f60
            ---------------------------------------------------------------------------------------
             #bytes     #iterations    BW peak[MB/sec]    BW average[MB/sec]   MsgRate[Mpps]
             2          5000             7.70               7.63   \t\t   4.000317
            Conflicting CPU frequency values detected: 1200.000000 != 2400.000000. CPU Frequency is not max.
             512        5000             1960.11            1953.13\t\t   4.000010
             65536      5000             11001.00           11000.00\t\t   0.176000
             1048576    5000             11001.00           11000.00\t\t   0.011000
            ---------------------------------------------------------------------------------------
            """;

    public static final String SEND_LAT = """
                                Send Latency Test
             Mtu             : 4096[B]
             #bytes #iterations    t_min[usec]    t_max[usec]  t_typical[usec]    t_avg[usec]    t_stdev[usec]   99% percentile[usec]   99.9% percentile[usec]
             2       1000          1.10           4.10         1.20     \t       1.25        \t0.05   \t\t1.40    \t\t4.10
             4096    1000          1.50           5.20         1.55     \t       1.60        \t0.06   \t\t1.80    \t\t5.20
             1048576 1000          88.00          95.00        89.00    \t       89.50       \t0.40   \t\t91.00   \t\t95.00
            """;

    public static final String OSU_LATENCY = """
            Submitted batch job 4711
            # OSU MPI Latency Test v7.3
            # Size          Latency (us)
            # Datatype: MPI_CHAR.
            0                       1.10
            64                      1.12
            [n01:2201] 1 more process has sent help message help-mpi-btl-openib.txt
            32768                   4.70
            1048576                46.60
            """;

    public static final String OSU_ALLTOALL = """
            # OSU MPI All-to-All Personalized Exchange Latency Test v5.6.3
            # Size       Avg Latency(us)   Min Latency(us)   Max Latency(us)  Iterations
            8                       9.00              8.10              9.90        1000
            1048576              1040.00           1001.00           1090.00         100
            """;

    public static final String ALL_REDUCE = """
            # Collective test starting: all_reduce_perf
            # nThread 1 nGpus 1 minBytes 1024 maxBytes 1073741824 step: 1024(factor) warmup iters: 5 iters: 20
            #  Rank  0 Group  0 Pid   4001 on      gpu-a device  0 [0000:18:00] NVIDIA H100
            #  Rank  1 Group  0 Pid   4002 on      gpu-a device  1 [0000:2a:00] NVIDIA H100
            #  Rank  2 Group  0 Pid   5001 on      gpu-b device  0 [0000:18:00] NVIDIA H100
            #  Rank  3 Group  0 Pid   5002 on      gpu-b device  1 [0000:2a:00] NVIDIA H100
            gpu-a:4001:4020 [0] NCCL INFO Connected all rings
            #                                                              out-of-place                       in-place
            #       size         count      type   redop    root     time   algbw   busbw #wrong     time   algbw   busbw #wrong
            #        (B)    (elements)                               (us)  (GB/s)  (GB/s)            (us)  (GB/s)  (GB/s)
                    1024           256     float     sum      -1    20.00    0.05    0.08      0    19.50    0.05    0.08      0
                 1048576        262144     float     sum      -1    60.00   17.48   26.21      0    59.00   17.77   26.66      0
              1073741824     268435456     float     sum      -1    17000   63.16   94.74      0    16990   63.20   94.80      0
            # Out of bounds values : 0 OK
            # Avg bus bandwidth    : 40.4283
            """;

    private SampleMeasurements() {}
}
