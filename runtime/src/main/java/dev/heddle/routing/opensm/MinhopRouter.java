package dev.heddle.routing.opensm;

import dev.heddle.topology.Network;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The tables of minhop and updn. For each destination in turn, a switch takes the port that it has used least among those
 * with the fewest hops, and of equals the lowest. See {@code osm_switch_recommend_path}. The endpoints of one switch
 * share their candidates, so this costs O(switches * (ports + endpoints)).
 */
final class MinhopRouter {
    private final SubnetGraph graph;
    private final SwitchTables tables;
    private final Optional<SwitchTables> earlier;
    private final int[][] trunks;

    /** By port, the endpoints that are routed through it. */
    private final int[] uses;

    /** The ports of one switch that have the fewest hops to one target. */
    private final int[] candidates = new int[SwitchTables.NO_PATH];

    private int count;

    MinhopRouter(SubnetGraph graph, SwitchTables tables, Optional<SwitchTables> earlier) {
        this.graph = graph;
        this.tables = tables;
        this.earlier = earlier;
        trunks = graph.trunks();
        uses = new int[graph.network.switchPorts()];
    }

    static IntFunction<IntPredicate> shortestPaths(SubnetGraph graph) {
        return target -> {
            char[] hops = graph.hopCounts.to(target);
            return port -> graph.hopCounts.leadsNearer(port, hops);
        };
    }

    /** The function tells, for a target switch, which ports have the fewest hops to it. */
    void route(IntFunction<IntPredicate> towards) {
        for (int target : graph.mostEndpointsFirst()) {
            if (graph.endpoints[target].length > 0) {
                routeEndpoints(target, towards.apply(target));
            }
        }
        for (int target : tables.listsSwitches() ? graph.switches : new int[0]) {
            routeSwitch(target, towards.apply(target));
        }
    }

    private void routeEndpoints(int target, IntPredicate isShortest) {
        int[] endpoints = graph.endpoints[target];
        byte[][] rows = IntStream.of(endpoints).mapToObj(tables::startEndpoint).toArray(byte[][]::new);
        for (int s : graph.switches) {
            if (s != target && findCandidates(s, isShortest)) {
                spread(s, endpoints, rows, isShortest);
            }
        }
    }

    /** No candidate has fewer uses than {@code level}, and those before {@code next} have more; so a choice takes O(1) as a rule. */
    private void spread(int s, int[] endpoints, byte[][] rows, IntPredicate isShortest) {
        int next = leastUsed();
        int level = uses[candidates[next]];
        for (int i = 0; i < endpoints.length; i++) {
            int port =
                    earlier.isEmpty() ? Network.NONE : kept(s, earlier.get().toEndpoint(s, endpoints[i]), isShortest);
            while (port == Network.NONE) {
                if (uses[candidates[next]] == level) {
                    port = candidates[next];
                } else if (++next == count) {
                    next = 0;
                    level++;
                }
            }
            uses[port]++;
            rows[i][s] = tables.entry(port);
        }
    }

    /** Routes to switches do not count as uses. */
    private void routeSwitch(int target, IntPredicate isShortest) {
        byte[] row = tables.startSwitch(target);
        for (int s : graph.switches) {
            if (s != target && findCandidates(s, isShortest)) {
                int port =
                        earlier.isEmpty() ? Network.NONE : kept(s, earlier.get().toSwitch(s, target), isShortest);
                row[s] = tables.entry(port == Network.NONE ? candidates[leastUsed()] : port);
            }
        }
    }

    private int kept(int s, int entry, IntPredicate isShortest) {
        int port = graph.network.port(s, entry - 1);
        return entry != SwitchTables.NO_PATH && isShortest.test(port) ? port : Network.NONE;
    }

    private boolean findCandidates(int s, IntPredicate isShortest) {
        count = 0;
        for (int port : trunks[s]) {
            if (isShortest.test(port)) {
                candidates[count++] = port;
            }
        }
        return count > 0;
    }

    private int leastUsed() {
        int best = 0;
        for (int i = 1; i < count; i++) {
            if (uses[candidates[i]] < uses[candidates[best]]) {
                best = i;
            }
        }
        return best;
    }
}
