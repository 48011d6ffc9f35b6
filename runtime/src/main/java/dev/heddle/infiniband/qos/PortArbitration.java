package dev.heddle.infiniband.qos;

import static java.util.Objects.requireNonNull;

import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.Qos.TableBlock;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Which tables each port of a fabric gets. The high table, the low table and the limit each come from the most specific
 * block that sets them: for a port, for a node, for all hosts or all switches, for all ports; or else from {@code auto}.
 */
public final class PortArbitration {
    public static final int UNSET = -1;

    private static final List<Value> KINDS = List.of(Value.Term.of("hosts"), Value.Term.of("switches"));

    private final Qos qos;
    private final Network network;
    private final Map<PortKind, List<Integer>> portsByKind = new LinkedHashMap<>();
    private final Map<Integer, PortKind> kindOfPort = new HashMap<>();

    /** Ports that arbitrate alike. The last three are indices of blocks, or {@link #UNSET}. */
    public record PortKind(double rate, int capacity, int highFrom, int lowFrom, int limitFrom) {}

    public PortArbitration(Qos qos, PortHardware hardware, ProblemSite qosSite) {
        this.qos = qos;
        this.network = hardware.network();
        List<TableBlock> blocks = qos.blocks();
        List<BitSet> covered = ProblemSite.attemptAll(
                blocks.size(),
                i -> ports(blocks.get(i), QosSchema.ARBITRATIONS.in(qosSite).at(i)));
        ProblemSite.attemptAll(
                blocks.size(),
                i -> checkOverlap(i, covered, QosSchema.ARBITRATIONS.in(qosSite).at(i)));
        List<Integer> specificFirst = IntStream.range(0, blocks.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> -specificity(blocks.get(i))))
                .toList();
        network.linkedPorts().forEach(port -> {
            ToIntFunction<Function<TableBlock, Optional<?>>> source = part -> specificFirst.stream()
                    .filter(i -> covered.get(i).get(port)
                            && part.apply(blocks.get(i)).isPresent())
                    .findFirst()
                    .orElse(UNSET);
            PortKind kind = new PortKind(
                    hardware.sendRate(port),
                    hardware.tableCapacity(port),
                    source.applyAsInt(TableBlock::high),
                    source.applyAsInt(TableBlock::low),
                    source.applyAsInt(TableBlock::highLimit));
            portsByKind.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(port);
        });
        portsByKind.forEach((kind, ports) -> ports.forEach(port -> kindOfPort.put(port, kind)));
    }

    /** Whether a block is for some hosts or switches only. */
    public static boolean namesNodes(TableBlock block) {
        return specificity(block) > 1;
    }

    private static int specificity(TableBlock block) {
        return block.on()
                .map(on -> (KINDS.contains(on) ? 1 : 2) + (block.port().isPresent() ? 2 : 0))
                .orElse(0);
    }

    private BitSet ports(TableBlock block, ProblemSite site) {
        IntPredicate onNode =
                block.on().map(on -> nodes(on, QosSchema.ON.in(site))).orElse(port -> true);
        BitSet ports = new BitSet();
        network.linkedPorts()
                .filter(onNode)
                .filter(port -> block.port()
                        .map(pinned -> network.hasNumber(port, pinned))
                        .orElse(true))
                .forEach(ports::set);
        if (ports.isEmpty() && block.on().isPresent()) {
            throw (block.port().isPresent() ? QosSchema.PORT : QosSchema.ON)
                    .in(site)
                    .reject(Rule.EMPTY_SELECTION, "no port with a link is meant here", "");
        }
        return ports;
    }

    private IntPredicate nodes(Value on, ProblemSite site) {
        if (KINDS.contains(on)) {
            return port -> network.isEndpoint(port) == on.equals(KINDS.get(0));
        }
        boolean hosts = network.hostNames().declares(on);
        BitSet selected = new BitSet();
        IntStream.of((hosts ? network.hostNames() : network.switchNames()).select(on, site))
                .forEach(selected::set);
        return port -> network.isEndpoint(port) == hosts
                && selected.get(hosts ? network.hostOf(port - network.switchPorts()) : network.switchOf(port));
    }

    private int checkOverlap(int index, List<BitSet> covered, ProblemSite site) {
        TableBlock block = qos.blocks().get(index);
        for (int i = 0; i < index; i++) {
            if (specificity(qos.blocks().get(i)) == specificity(block)
                    && covered.get(i).intersects(covered.get(index))) {
                throw site.reject(
                        Rule.REPEATED_PROPERTY, "an earlier `arbitration` block is for the same ports", "join the two");
            }
        }
        return index;
    }

    /** The linked ports by kind, in the order of their first. */
    public Map<PortKind, List<Integer>> kinds() {
        return Collections.unmodifiableMap(portsByKind);
    }

    public PortKind kind(int port) {
        return requireNonNull(kindOfPort.get(port));
    }

    /** Empty if {@code auto} finds none that meet the needs. */
    public Optional<ArbitrationTables> tables(PortKind kind, List<LaneDemand> needs) {
        if (qos.lanes().size() == 1 && kind.highFrom() == UNSET && kind.lowFrom() == UNSET) {
            return Optional.of(ArbitrationTables.SINGLE_LANE);
        }
        boolean filled = qos.auto() && (kind.highFrom() == UNSET || kind.lowFrom() == UNSET);
        Optional<ArbitrationTables> base = filled
                ? ArbitrationTableFiller.fill(needs, kind.rate(), kind.capacity())
                : Optional.of(new ArbitrationTables(List.of(), List.of(), 0));
        return base.map(tables -> new ArbitrationTables(
                given(kind.highFrom(), TableBlock::high, tables.high()),
                given(kind.lowFrom(), TableBlock::low, tables.low()),
                given(kind.limitFrom(), TableBlock::highLimit, tables.highLimit())));
    }

    private <T> T given(int block, Function<TableBlock, Optional<T>> part, T otherwise) {
        return block == UNSET ? otherwise : part.apply(qos.blocks().get(block)).orElseThrow();
    }
}
