package dev.heddle.tests.support;

import java.nio.file.Path;
import java.util.stream.Stream;

/** One small subnet, in each of the forms that tools print: two switches with a host each, and two cables between them. */
public final class SampleDumps {
    public static final String NODES = """
            # Topology file
            vendid=0x2c9
            switchguid=0x10(10)
            Switch\t8 "S-0000000000000010"\t\t# "MF0;left-01:MQM8700/U1" enhanced port 0 lid 1 lmc 0
            [1]\t"H-0000000000000100"[2](102) \t\t# "alpha HCA-1" lid 3 4xHDR
            [7]\t"S-0000000000000020"[7]\t\t# "right #2" lid 2 4xHDR
            [8]\t"S-0000000000000020"[8]\t\t# "right #2" lid 2 2xEDR

            switchguid=0x20(20)
            Switch\t8 "S-0000000000000020"\t\t# "right #2" base port 0 lid 2 lmc 0
            [1]\t"H-0000000000000200"[1](201) \t\t# "beta HCA-1" lid 4 4xHDR
            [7]\t"S-0000000000000010"[7]\t\t# "MF0;left-01:MQM8700/U1" lid 1 4xHDR
            [8]\t"S-0000000000000010"[8]\t\t# "MF0;left-01:MQM8700/U1" lid 1 2xEDR

            caguid=0x100
            Ca\t2 "H-0000000000000100"\t\t# "alpha HCA-1"
            [2](102) \t"S-0000000000000010"[1]\t\t# lid 3 lmc 0 "MF0;left-01:MQM8700/U1" lid 1 4xHDR

            caguid=0x200
            Ca\t1 "H-0000000000000200"\t\t# "beta HCA-1"
            [1](201) \t"S-0000000000000020"[1]\t\t# lid 4 lmc 0 "right #2" lid 2 4xHDR
            """;

    public static final String PORTS = """
            DR path slid 0; dlid 0; 0 -> new Switch {0000000000000010} portnum 0 lid 0-0 ""
            SW     1  8 0x0000000000000010 2x EDR - SW     2  8 0x0000000000000020 ( 'MF0;left-01:MQM8700/U1' - 'right #2' )
            SW     1  7 0x0000000000000010 4x HDR - SW     2  7 0x0000000000000020 ( 'MF0;left-01:MQM8700/U1' - 'right #2' )
            SW     1  2 0x0000000000000010 4x ???                                    'MF0;left-01:MQM8700/U1'
            SW     1  1 0x0000000000000010 4x HDR - CA     3  2 0x0000000000000102 ( 'MF0;left-01:MQM8700/U1' - 'alpha HCA-1' )
            SW     2  8 0x0000000000000020 2x EDR - SW     1  8 0x0000000000000010 ( 'right #2' - 'MF0;left-01:MQM8700/U1' )
            SW     2  7 0x0000000000000020 4x HDR - SW     1  7 0x0000000000000010 ( 'right #2' - 'MF0;left-01:MQM8700/U1' )
            SW     2  1 0x0000000000000020 4x HDR - CA     4  1 0x0000000000000201 ( 'right #2' - 'beta HCA-1' )
            CA     3  2 0x0000000000000102 4x HDR - SW     1  1 0x0000000000000010 ( 'alpha HCA-1' - 'MF0;left-01:MQM8700/U1' )
            CA     4  1 0x0000000000000201 4x HDR - SW     2  1 0x0000000000000020 ( 'beta HCA-1' - 'right #2' )
            """;

    public static final String NET = """
            switchguid=0x10
            Switch 8 "left-01"
            [1] "alpha"[2] e=4
            [7] "right"[7] # lid 0 4xHDR
            [8] "right"[8] w=16 e=3
            Switch 8 "right"
            [1] "beta"[1] # lid 0 4xHDR
            [7] "left-01"[7] # lid 0 4xHDR
            [8] "left-01"[8] w=16 e=3
            caguid=0x100
            Hca 2 "alpha"
            [2] "left-01"[1] e=4
            Hca 1 "beta"
            [1] "right"[1] # lid 0 4xHDR
            """;

    public static final String OPENSM = """
            # Two classes.
            qos TRUE
            max_op_vls 2
            qos_high_limit 4
            qos_vlarb_high 0:64
            qos_vlarb_low 1:192, 0:64
            qos_sl2vl 0,1,1,1,1,1,1,1,1,1,1,1,1,1,1,15
            routing_engine minhop
            """;

    /** The heading and the row of each form of forwarding tables. */
    public enum Tables {
        LFTS(
                "Unicast lids [0-4] of switch Lid 1 guid 0x%016x ('s'):\n",
                "0x%04x %03d # Channel Adapter portguid 0x%016x: 'h'\n"),
        IBROUTE(
                "Unicast lids [0x0-0x4] of switch Lid 1 guid 0x%016x (s):\n  Lid  Out   Destination\n       Port     Info \n",
                "0x%04x %03d : (Channel Adapter portguid 0x%016x: 'h')\n"),
        DUMP_FTS(
                "ibwarn: a stray error\nUnicast lids [0x0-0x4] of switch DR path slid 0; dlid 0; 0,7 guid 0x%016x (s):\n",
                "0x%04x %03d : (Channel Adapter portguid 0x%016x: 'h')\n"),
        FDBS(
                "dump_ucast_routes: Switch 0x%016x\nLID    : Port : Hops : Optimal\n0x0009 : UNREACHABLE\n",
                "0x%04X : %03d  : 01   : yes\n"),
        IBDIAGNET("osm_ucast_mgr_dump_ucast_routes: Switch 0x%016x\nPLFT_NUM: 0\n", "0x%04X : %03d  : 00   : yes\n");

        private final String heading;
        private final String row;

        Tables(String heading, String row) {
            this.heading = heading;
            this.row = row;
        }

        /** With the given ports towards beta on the left and the right switch. */
        public String routing(int left, int right) {
            return heading.formatted(0x10)
                    + row.formatted(3, 1, 0x102)
                    + row.formatted(4, left, 0x201)
                    + heading.formatted(0x20)
                    + row.formatted(3, 7, 0x102)
                    + row.formatted(4, right, 0x201);
        }
    }

    private SampleDumps() {}

    /** The model of the subnet, routed by {@code tables.dump} beside it, with one packet from alpha to beta. */
    public static Path routedModel(Path folder) {
        Checkout.write(folder.resolve("one.csv"), "0,alpha,beta,4096\n");
        return Checkout.write(
                folder.resolve("routed.fabric"),
                Cli.run(
                                        "import",
                                        "ibnetdiscover",
                                        Checkout.write(folder.resolve("nodes.txt"), NODES),
                                        "tables=tables.dump")
                                .succeeded()
                                .out()
                        + "experiment One on Cluster { traffic T { trace = \"one.csv\" } }\nsuppress \"slow-link\" because \"planned\"\n");
    }

    /** The same text as editors and other systems save it. */
    public static Stream<String> ordinarySavings(String text) {
        return Stream.of(
                text.replace("\n", "\r\n"),
                "\uFEFF" + text,
                text.stripTrailing(),
                text.replace("\n", " \n\n"),
                text.replace("\t", "    "),
                text.replace("\n", "\n\t"),
                text + "# コメント, commentaire déjà vu\n");
    }

    /** Those, and the same output as people paste it from a terminal or a mail. */
    public static Stream<String> savedOrPasted(String text) {
        return Stream.concat(
                ordinarySavings(text),
                Stream.of(
                        text.replace("\n", "\n> "),
                        text.replace("\n", "\u001b[0m\n\u001b[32m"),
                        "[root@head ~]# tool\n" + text + "admin@head:~$ \n"));
    }
}
