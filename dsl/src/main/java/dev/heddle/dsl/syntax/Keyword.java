package dev.heddle.dsl.syntax;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Each word of the grammar: how it is written, what it means, and what completion inserts for it. */
public enum Keyword {
    IMPORT(
            "import \"other.fabric\"",
            "Makes another file's declarations visible. The path is relative to this file.",
            "import \"${1:other}.fabric\""),
    PARAM("param name = value", "Names a value, which `sweep` and `--set` can replace.", "param ${1:name} = ${2:1}"),
    FABRIC(
            "fabric Name { ... }",
            "Switches, hosts, links and routing. Give it a `topology`, or declare nodes and links. With a `standard` it is an InfiniBand fabric.",
            "fabric ${1:Net} {\n  topology = ${2:torus(4, 4)}\n}"),
    QOS(
            "qos Name { ... }",
            "The lanes, service levels, arbitration tables and thresholds of an InfiniBand fabric, which names it with `qos = Name`.",
            "qos ${1:Plan} {\n  lane ${2:Main} = 0\n  level ${3:Default} = 0 on ${2:Main}\n  arbitration = auto\n}"),
    POLICY(
            "policy Name { ... }",
            "The partitions of an InfiniBand fabric, and the level that each application gets. The fabric names it with `policy = Name`.",
            "policy ${1:Site} {\n  partition Default { full = hosts }\n}"),
    PARTS(
            "parts Name { ... }",
            "The switches, adapters, transceivers and cables that can be bought. A layout names it with `parts = Name`.",
            "parts ${1:Stock} {\n  switch ${2:Leaf} { ports = 64  rate = 400 Gbps  price = ${3:1} \\$ }\n}"),
    FAULTS(
            "faults Name on Fabric { ... }",
            "A schedule of failures and repairs, which an experiment names with `faults = Name`.",
            "faults ${1:Cuts} on ${2:FABRIC} {\n  random links { count = ${3:1} }\n}"),
    EXPERIMENT(
            "experiment Name on Fabric { ... }",
            "A study that simulates traffic and jobs on a fabric.",
            "experiment ${1:Study} on ${2:FABRIC} {\n  traffic ${3:Background} {\n    load = ${4:0.1}\n  }\n}"),
    LAYOUT(
            "layout Name on Fabric { ... }",
            "A study that puts a fabric into racks, and measures and prices its cables.",
            "layout ${1:Hall} on ${2:FABRIC} {\n  racks = ${3:2}\n}"),
    QUEUE(
            "queue Name { ... }",
            "A study of one lane as a queueing system.",
            "queue ${1:Lane} {\n  arrival_rate = ${2:6}\n  service_rates = [${3:8}]\n  capacity = ${4:10 packets}\n}"),
    SWITCHES("switches { ... }", "What all switches are like.", "switches { $0 }"),
    HOSTS(
            "hosts { ... }",
            "What all hosts are like. In a layout, `hosts on node[0..3] { ... }` says how some differ.",
            "hosts { $0 }"),
    LINKS("links { ... }", "What links are like unless they say otherwise.", "links { $0 }"),
    SWITCH(
            "switch leaf[4]",
            "Declares a switch, or an array of them, which may have several dimensions. In a fault, names those that it strikes. In a parts list, a switch that can be bought.",
            "switch ${1:leaf}[${2:4}]"),
    HOST(
            "host node[32]",
            "Declares a machine, or an array of them. Each port that has a link is an endpoint, such as `node[3]:2`. In a fault, names those that it strikes.",
            "host ${1:node}[${2:32}]"),
    LINK(
            "link node[0] -- leaf[0]",
            "A cable between two nodes. `leaf[0]:17` pins a port, counted from 1.",
            "link $1 -- $2"),
    FOR("for i in 0..7 { ... }", "Repeats links for each value of its variables.", "for ${1:i} in ${2:0..7} { $0 }"),
    LANE("lane Name = 0", "A virtual lane, with its number.", "lane ${1:Name} = ${2:0}"),
    LEVEL(
            "level Name = 0 on Lane { ... }",
            "A service level, with its number and the lane that carries it.",
            "level ${1:Name} = ${2:0} on $3"),
    ARBITRATION(
            "arbitration { ... }",
            "The high and low tables by which a port serves its lanes; with `on`, of some ports only.",
            "arbitration { low = [$1: ${2:64}] }"),
    THRESHOLD(
            "threshold on Lane = static(8 packets)",
            "The backlog at which a lane borrows a shared one.",
            "threshold on $1 = ${2:static(8 packets)}"),
    PARTITION(
            "partition Name { ... }",
            "Hosts that may talk to each other, under one P_Key.",
            "partition ${1:Name} { key = \"${2:0x10}\"  full = ${3:hosts} }"),
    APPLICATION(
            "application Name { ... }",
            "A rule that gives a level to the requests for a path which match it. The first that matches counts.",
            "application ${1:Name} { port = ${2:4420}  level = $3 }"),
    AT(
            "at 3000 cycles fail link 33 -- 34",
            "A failure, repair or degradation at a time, counted from the start of the warm-up.",
            "at $1 ${2:fail} ${3:link} $0"),
    RANDOM(
            "random links { count = 2 }",
            "Failures of links, switches or hosts that are drawn from the schedule's seed.",
            "random ${1:links} { count = ${2:1} }"),
    TRAFFIC(
            "traffic Name { ... }",
            "What some hosts send: to whom, how much, and in which packets.",
            "traffic ${1:Name} {\n  load = ${2:0.1}\n}"),
    JOB(
            "job Name { ... }",
            "Ranks on some hosts that work through collectives or a schedule, each message waiting for those that it needs.",
            "job ${1:Name} {\n  work = ${2:barrier}\n}"),
    ADAPTER(
            "adapter Name { ... }",
            "A host's adapter that can be bought.",
            "adapter ${1:Name} { rate = ${2:400 Gbps}  price = ${3:1} \\$ }"),
    TRANSCEIVER(
            "transceiver Name { ... }",
            "What each end of a fibre needs.",
            "transceiver ${1:Name} { rate = ${2:400 Gbps}  reach = ${3:50 m}  price = ${4:1} \\$ }"),
    CABLE(
            "cable Name { ... }",
            "A kind of cable that can be bought, with its stock lengths.",
            "cable ${1:Name} { medium = ${2:copper}  rate = ${3:400 Gbps}  lengths = [${4:1 m}: ${5:1} \\$] }"),
    RACK(
            "rack { ... }",
            "What each rack of a layout is like. With a name, as in `rack Row[8] { ... }` or `rack Row[auto] { ... }`, declares racks. In a fault, names the racks whose switches and hosts it strikes.",
            "rack { $0 }"),
    CABLES("cables { ... }", "The lengths, media and prices of a layout's cables.", "cables { $0 }"),
    SWEEP(
            "sweep name = [1, 2, 4]",
            "Runs the study once for each value of a param. Several sweeps multiply.",
            "sweep $1 = [$2]"),
    EXPECT(
            "expect latency.mean < 80 cycles",
            "A claim about a metric. If it fails in any run, `heddle run` exits with status 1.",
            "expect $1 ${2:<} $3"),
    SUPPRESS(
            "suppress \"self-link\" because \"a loopback test\"",
            "Silences a warning within a declaration or, outside any, in the file and all that it imports.",
            "suppress \"${1:slow-link}\" because \"${2:reason}\""),
    BECAUSE(
            "suppress \"self-link\" because \"a loopback test\"",
            "Gives the reason why a warning does not matter here."),
    ON("experiment Name on Fabric", "Names the fabric, lane or ports that a statement is about."),
    EXTENDS(
            "fabric Name extends Other { ... }",
            "Takes over all that another fabric states. A property, node or link that is stated again replaces the other's."),
    IN("for i in 0..7", "Gives the values of a loop's variable."),
    STEP("0.1..0.5 step 0.1", "The distance between the values of a range."),
    DIV("i div 8", "Divides whole numbers, and rounds down."),
    MOD("i mod 8", "What `div` leaves over; it has the sign of the divisor, so `-1 mod 8` is 7."),
    FAIL("at 1 ms fail switch leaf[0]", "Takes a link, switch, host or rack down. The packets on it are lost."),
    REPAIR("at 2 ms repair switch leaf[0]", "Brings back what has failed or been degraded."),
    DEGRADE("at 1 ms degrade link 0 -- 1 to 50%", "Slows a link down."),
    TO("degrade link 0 -- 1 to 50%", "Gives a degraded link's rate, or its share of the full rate.");

    /** Stands in a snippet for the name of a fabric. */
    private static final String ANY_FABRIC = "FABRIC";

    private final String form;
    private final String summary;
    private final String snippet;

    Keyword(String form, String summary) {
        this(form, summary, "");
    }

    Keyword(String form, String summary, String snippet) {
        this.form = form;
        this.summary = summary;
        this.snippet = snippet;
    }

    public static Optional<Keyword> of(String word) {
        return Stream.of(values())
                .filter(keyword -> keyword.toString().equals(word))
                .findFirst();
    }

    public String form() {
        return form;
    }

    public String summary() {
        return summary;
    }

    /** The whole statement, in the snippet syntax of the Language Server Protocol. */
    public String snippet(String fabric) {
        return snippet.replace(ANY_FABRIC, fabric);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
