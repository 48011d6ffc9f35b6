package dev.heddle.interop.booksim;

import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** BookSim's keys, by what the import does with each. */
final class BookSimKeys {
    /** Keys whose meaning is carried over, with BookSim's defaults. */
    static final Map<String, String> MODELLED = table("""
            topology=torus k=8 n=2 c=1 x=8 y=8 xr=1 yr=1 use_noc_latency=1 network_file= routing_function=none
            num_vcs=16 vc_buf_size=8 wait_for_tail_credit=0 speculative=0 hold_switch_for_packet=0
            routing_delay=1 vc_alloc_delay=1 sw_alloc_delay=1 st_prepare_delay=0 st_final_delay=1 credit_delay=0
            vc_allocator=islip sw_allocator=islip alloc_iters=1 arb_type=round_robin
            input_speedup=1 output_speedup=1 internal_speedup=1.0
            classes=1 traffic=uniform perm_seed=0 injection_rate=0.1 injection_rate_uses_flits=0
            packet_size=1 packet_size_rate=1 injection_process=bernoulli burst_alpha=0.5 burst_beta=0.5 burst_r1=-1.0
            sim_type=latency sample_period=1000 warmup_periods=3 max_samples=10 sim_count=1 seed=0
            batch_size=1000 batch_count=1 max_outstanding_requests=0 subnets=1 priority=none class_priority=0
            use_read_write=0 write_fraction=0.5
            read_request_size=1 write_request_size=1 read_reply_size=1 write_reply_size=1
            read_request_subnet=0 write_request_subnet=0 read_reply_subnet=0 write_reply_subnet=0
            read_request_begin_vc=0 read_request_end_vc=5 write_request_begin_vc=2 write_request_end_vc=7
            read_reply_begin_vc=8 read_reply_end_vc=13 write_reply_begin_vc=10 write_reply_end_vc=15
            """);

    /** Keys that change the result in ways that Heddle does not model, with the one value that does not. */
    static final Map<String, String> FIXED = table("""
            link_failures=0 router=iq output_buffer_size=-1 noq=0 buf_size=-1 buffer_policy=private
            vc_busy_when_full=0 vc_prioritize_empty=0 vc_shuffle_requests=0 include_queuing=1 measure_stats=1
            """);

    /** The same, but only for a speculative router. */
    static final Map<String, String> FIXED_IF_SPECULATIVE =
            table("spec_check_elig=1 spec_check_cred=1 spec_mask_by_reqs=0 spec_sw_allocator=prio");

    /** Keys for output, for when to stop, that BookSim never reads, or that matter only with a value of a fixed key that is refused. */
    static final Set<String> INERT = words("""
            channel_file fail_seed in_ports out_ports output_delay vct vc_priority_donation
            private_bufs private_buf_size private_buf_start_vc private_buf_end_vc max_held_slots
            feedback_aging_scale feedback_offset
            pair_stats latency_thres warmup_thres acc_warmup_thres stopping_thres acc_stopping_thres
            print_activity print_csv_results deadlock_warn_timeout viewer_trace stats_out sent_packets_out
            watch_file watch_flits watch_packets watch_transactions watch_out
            sim_power power_output_file tech_file channel_width channel_sweep
            """);

    /** The keys that GPGPU-Sim's copy of BookSim adds, for the way between its cores and the network. */
    static final Set<String> OF_GPGPU_SIM = words("""
            use_map memory_node_map flit_size network_count perfect_icnt fixed_lat_per_hop
            input_buffer_size ejection_buffer_size boundary_buffer_size output_extra_latency enable_link_stats
            matlab_output display_lat_dist display_hop_dist display_pair_latency
            """);

    /** Keys of earlier releases that BookSim 2 itself no longer takes, with their successors. */
    static final Map<String, String> OBSOLETE =
            table("limit= physical_subnetworks=subnets const_flits_per_packet=packet_size");

    private BookSimKeys() {}

    static SortedSet<String> current() {
        return Stream.of(MODELLED.keySet(), FIXED.keySet(), FIXED_IF_SPECULATIVE.keySet(), INERT, OF_GPGPU_SIM)
                .flatMap(Set::stream)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }

    private static Map<String, String> table(String text) {
        return words(text).stream()
                .collect(Collectors.toUnmodifiableMap(
                        word -> word.substring(0, word.indexOf('=')), word -> word.substring(word.indexOf('=') + 1)));
    }
}
