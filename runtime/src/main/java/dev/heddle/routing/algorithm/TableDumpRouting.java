package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ForwardingTable;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.TextFiles;
import dev.heddle.value.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the forwarding tables of a real subnet: OpenSM's two dumps, or the output of ibroute or dump_fts. */
final class TableDumpRouting {
    private static final Parameter<Value.Attachment> FILE = Parameter.required(
            "file",
            ValueTypes.FILE,
            "`opensm-lfts.dump`, `opensm.fdbs`, or the output of `dump_fts` or of `ibroute` for each switch.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "tables(\"opensm-lfts.dump\")",
            "The forwarding tables of a real subnet. Switches are found by GUID, and hosts by port GUID or else by `lid`.",
            arguments -> (context, site) -> new TableDumpRouting(arguments.get(FILE), context, FILE.in(site)).read(),
            FILE);

    private static final Pattern HEADER = Pattern.compile(
            "(?:Unicast lids .{0,400}? guid|dump_ucast_routes: Switch) 0x(\\p{XDigit}{1,16})\\b.*", Pattern.DOTALL);
    private static final Pattern ROW =
            Pattern.compile("0x(\\p{XDigit}{1,4})(?: :)? (?:(\\d{1,3})|UNREACHABLE)\\b(.*)", Pattern.DOTALL);
    private static final Pattern PORT_GUID = Pattern.compile("portguid 0x(\\p{XDigit}{1,16})\\b");
    private static final Pattern MULTICAST_ROW = Pattern.compile("0x[c-fC-F]\\p{XDigit}{3}\\b.*", Pattern.DOTALL);
    private static final int NO_PATH = 255;

    private final Value.Attachment file;
    private final Network network;
    private final ProblemSite site;
    private final ForwardingTable table;
    private final Map<Long, Integer> nodeOfGuid = new HashMap<>();
    private final Map<Integer, Integer> nodeOfLid = new HashMap<>();
    private final Set<Long> switchesRead = new HashSet<>();
    private final BitSet lidsOfTable = new BitSet();
    private int switchId = Network.NONE;
    private int line;
    private boolean namesHost;

    private TableDumpRouting(Value.Attachment file, RoutingContext context, ProblemSite site) {
        this.file = file;
        this.network = context.network();
        this.site = site;
        table = new ForwardingTable(context, site);
        NodeIdentities identities = new NodeIdentities(context.topology(), network);
        IntStream.range(0, network.nodes()).forEach(node -> {
            nodeOfGuid.put(identities.guid(node), node);
            identities.stated(node).find(NodeIdentities.LID).ifPresent(lid -> nodeOfLid.put(lid, node));
        });
    }

    /** Titles, trailers and the tools' error messages stand between the rows, and carry no route. */
    private Routing read() {
        file.contents().lines().map(TextFiles::words).forEach(text -> {
            line++;
            Matcher header = HEADER.matcher(text);
            if (header.matches()) {
                open(Long.parseUnsignedLong(header.group(1), 16));
            } else if (text.startsWith("0x") && !MULTICAST_ROW.matcher(text).matches()) {
                enter(ROW.matcher(text));
            }
        });
        if (!namesHost) {
            throw site.reject(
                    Rule.BAD_DUMP,
                    file.name()
                            + (switchesRead.isEmpty()
                                    ? " holds no forwarding table"
                                    : " has no row for any switch and host of this fabric"),
                    switchesRead.isEmpty()
                            ? "write one with `dump_fts`"
                            : "nodes need the `guid` and `lid` that `heddle import ibnetdiscover` gives them");
        }
        return table.checked(site);
    }

    private void open(long guid) {
        if (!switchesRead.add(guid)) {
            throw bad("this is a second table for the switch " + NodeIdentities.format(guid));
        }
        lidsOfTable.clear();
        int node = nodeOfGuid.getOrDefault(guid, Network.NONE);
        switchId = node < network.switches() ? node : Network.NONE;
        if (switchId == Network.NONE) {
            site.report(
                    Rule.IMPORT_CAVEAT,
                    at("no switch of this fabric has the GUID " + NodeIdentities.format(guid)),
                    "its table is not used");
        }
    }

    /** Of a host's several LIDs, the first listed counts. */
    private void enter(Matcher row) {
        if (switchesRead.isEmpty() || !row.matches()) {
            throw bad(
                    switchesRead.isEmpty()
                            ? "this row comes before any switch's heading"
                            : "a row is a LID and a port, as in `0x0007 008`");
        }
        int lid = Integer.parseInt(row.group(1), 16);
        if (lidsOfTable.get(lid)) {
            throw bad("this table has had a row for the LID 0x" + row.group(1) + " already");
        }
        lidsOfTable.set(lid);
        Matcher guid = PORT_GUID.matcher(row.group(3));
        int node = guid.find()
                ? nodeOfGuid.getOrDefault(Long.parseUnsignedLong(guid.group(1), 16), Network.NONE)
                : nodeOfLid.getOrDefault(lid, Network.NONE);
        int host = node - network.switches();
        int port = row.group(2) == null ? NO_PATH : Integer.parseInt(row.group(2));
        if (switchId != Network.NONE && host >= 0 && port != NO_PATH && table.get(switchId, host) == Network.NONE) {
            table.set(switchId, host, port - 1);
            namesHost = true;
        }
    }

    private String at(String message) {
        return "%s, line %d: %s".formatted(file.name(), line, message);
    }

    private RejectedException bad(String message) {
        return site.reject(Rule.BAD_DUMP, at(message), "");
    }
}
