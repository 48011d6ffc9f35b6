package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ForwardingTable;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.TerminalText;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the forwarding tables of a real subnet: OpenSM's two dumps, ibdiagnet's, or the output of ibroute or dump_fts. */
final class TableDumpRouting {
    private static final Parameter<Value.Attachment> FILE = Parameter.required(
            "file",
            ValueTypes.FILE,
            "`opensm-lfts.dump`, `opensm.fdbs`, `ibdiagnet.fdbs`, or the output of `dump_fts` or of `ibroute` for each switch.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "tables(\"opensm-lfts.dump\")",
            "The forwarding tables of a real subnet. Switches are found by GUID, and hosts by port GUID or else by `lid`.",
            arguments -> (context, site) -> new TableDumpRouting(arguments.get(FILE), context, FILE.in(site)).read(),
            FILE);

    private static final int FLAGS = Pattern.DOTALL | Pattern.CASE_INSENSITIVE;
    private static final Pattern HEADER = Pattern.compile(
            "(?:Unicast lids .{0,400}? guid|\\w*dump_ucast_routes: Switch) 0x(\\p{XDigit}{1,16})\\b.*", FLAGS);

    /** The range in a heading of dump_fts or ibroute. OpenSM's own is decimal. */
    private static final Pattern TOP_LID =
            Pattern.compile("Unicast lids \\[0x\\p{XDigit}+-0x(\\p{XDigit}{1,4})]", FLAGS);

    private static final Pattern ROW =
            Pattern.compile("0x(\\p{XDigit}{1,4})(?: ?: ?| )(?:(\\d{1,3})|UNREACHABLE)\\b(.*)", FLAGS);
    private static final Pattern PORT_GUID = Pattern.compile("portguid 0x(\\p{XDigit}{1,16})\\b", FLAGS);
    private static final Pattern MULTICAST_ROW = Pattern.compile("0x[c-f]\\p{XDigit}{3}\\b.*", FLAGS);
    private static final int NO_PATH = 255;
    private static final int LIDS_PER_BLOCK = 64;

    private final Value.Attachment file;
    private final Network network;
    private final ProblemSite site;
    private final ForwardingTable table;
    private final Map<Long, Integer> nodeOfGuid = new HashMap<>();
    private final Map<Integer, Integer> nodeOfLid = new HashMap<>();
    private final Set<Long> switchesRead = new HashSet<>();
    private final BitSet lidsOfTable = new BitSet();
    private final BitSet lidsListed = new BitSet();
    private final BitSet topLids = new BitSet();
    private final List<String> unknownSwitches = new ArrayList<>();
    private final List<Integer> badLines = new ArrayList<>();
    private final NodeIdentities identities;
    private String firstFault = "";
    private boolean skipsRows;
    private int switchId = Network.NONE;
    private int line;
    private boolean namesHost;

    private TableDumpRouting(Value.Attachment file, RoutingContext context, ProblemSite site) {
        this.file = file;
        this.network = context.network();
        this.site = site;
        table = new ForwardingTable(context, site);
        identities = new NodeIdentities(context.topology(), network);
        IntStream.range(0, network.nodes()).forEach(node -> {
            nodeOfGuid.put(identities.guid(node), node);
            identities.stated(node).find(NodeIdentities.LID).ifPresent(lid -> nodeOfLid.put(lid, node));
        });
    }

    private Routing read() {
        file.contents().lines().map(TerminalText::words).forEach(this::read);
        if (!badLines.isEmpty()) {
            throw site.reject(
                    Rule.BAD_DUMP,
                    "%s, line %d: %s".formatted(file.name(), badLines.get(0), firstFault),
                    badLines.size() == 1 ? "" : "there are faults on " + NameList.lines(badLines));
        }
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
        if (!unknownSwitches.isEmpty()) {
            site.report(
                    Rule.IMPORT_CAVEAT,
                    "%s: no switch of this fabric has the GUID %s"
                            .formatted(file.name(), String.join(" or ", unknownSwitches)),
                    unknownSwitches.size() == 1 ? "its table is not used" : "their tables are not used");
        }
        checkUnlistedHosts();
        return table.checked(site);
    }

    /** Titles, trailers and the tools' error messages stand between the rows, and carry no route. */
    private void read(String text) {
        line++;
        Matcher header = HEADER.matcher(text);
        if (header.matches()) {
            open(Long.parseUnsignedLong(header.group(1), 16));
            if (header.usePattern(TOP_LID).lookingAt()) {
                topLids.set(Integer.parseInt(header.group(1), 16));
            }
        } else if (!skipsRows
                && text.regionMatches(true, 0, "0x", 0, 2)
                && !MULTICAST_ROW.matcher(text).matches()) {
            enter(ROW.matcher(text));
        }
    }

    /** An endpoint that no table lists may be a router, which OpenSM's ftree, sssp and dfsssp never route to. */
    private void checkUnlistedHosts() {
        int[] unlisted = IntStream.range(0, network.endpoints())
                .filter(endpoint -> network.switchOfEndpoint(endpoint) != Network.NONE && !table.hasRouteTo(endpoint))
                .toArray();
        IntStream.of(unlisted).forEach(this::requireTopLidListed);
        IntStream.of(unlisted).forEach(table::addRoutesTo);
        if (unlisted.length > 0) {
            site.report(
                    Rule.MISSING_ROUTE,
                    Severity.WARNING,
                    "no table in %s has a route to %s"
                            .formatted(
                                    file.name(),
                                    NameList.of(IntStream.of(unlisted)
                                            .mapToObj(network.endpointNames()::name)
                                            .toList())),
                    "the real subnet delivers nothing there, so no traffic should go there; ftree, for one, never routes to a router");
        }
    }

    /** infiniband-diags 44 stops one block early (dump_unicast_tables) if the highest LID is the first of its block. */
    private void requireTopLidListed(int endpoint) {
        Optional<Integer> stated =
                identities.stated(network.switches() + endpoint).find(NodeIdentities.LID);
        topLids.stream()
                .filter(top -> top > 0 && top % LIDS_PER_BLOCK == 0 && !lidsListed.get(top))
                .filter(top -> stated.map(lid -> lid == top).orElse(!nodeOfLid.containsKey(top)))
                .findFirst()
                .ifPresent(top -> {
                    throw site.reject(
                            Rule.MISSING_ROUTE,
                            "%s has no route to %s, since dump_fts and ibroute omit the highest LID, here %d, if it is a multiple of %d"
                                    .formatted(
                                            file.name(), network.endpointNames().name(endpoint), top, LIDS_PER_BLOCK),
                            "the switches may well have the route; use OpenSM's opensm-lfts.dump, which `opensm -D 0x43` writes");
                });
    }

    private void open(long guid) {
        skipsRows = !switchesRead.add(guid);
        lidsOfTable.clear();
        int node = nodeOfGuid.getOrDefault(guid, Network.NONE);
        switchId = node < network.switches() ? node : Network.NONE;
        if (skipsRows) {
            fault("this is a second table for the switch " + NodeIdentities.format(guid));
        } else if (switchId == Network.NONE) {
            unknownSwitches.add(NodeIdentities.format(guid));
        }
    }

    /** Of an endpoint's several LIDs, the first listed counts. */
    private void enter(Matcher row) {
        if (switchesRead.isEmpty() || !row.matches()) {
            skipsRows = switchesRead.isEmpty();
            fault(
                    skipsRows
                            ? "this row comes before any switch's heading"
                            : "a row is a LID and a port, as in `0x0007 008`");
            return;
        }
        int lid = Integer.parseInt(row.group(1), 16);
        if (lidsOfTable.get(lid)) {
            // The heading of the next table may be damaged, and then all its rows would follow.
            skipsRows = true;
            fault("this table has had a row for the LID 0x" + row.group(1) + " already");
            return;
        }
        lidsOfTable.set(lid);
        lidsListed.set(lid);
        Matcher guid = PORT_GUID.matcher(row.group(3));
        int node = guid.find()
                ? nodeOfGuid.getOrDefault(Long.parseUnsignedLong(guid.group(1), 16), Network.NONE)
                : nodeOfLid.getOrDefault(lid, Network.NONE);
        int endpoint = node - network.switches();
        int port = row.group(2) == null ? NO_PATH : Integer.parseInt(row.group(2));
        if (switchId != Network.NONE
                && endpoint >= 0
                && port != NO_PATH
                && table.get(switchId, endpoint) == Network.NONE) {
            table.set(switchId, endpoint, port - 1);
            namesHost = true;
        }
    }

    private void fault(String message) {
        firstFault = badLines.isEmpty() ? message : firstFault;
        badLines.add(line);
    }
}
