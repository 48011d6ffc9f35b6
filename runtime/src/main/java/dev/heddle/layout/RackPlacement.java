package dev.heddle.layout;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** How switches get their racks. */
public sealed interface RackPlacement {
    default boolean suitsNamedRacks() {
        return this instanceof Auto
                || this instanceof Assigned
                || (this instanceof Optimised search && search.mostAspl().isEmpty());
    }

    record Auto() implements RackPlacement {
        public static String choice(Network network) {
            return PodPlacement.hasPods(network) ? "by_pod" : "by_group";
        }
    }

    record ByPod() implements RackPlacement {}

    record ByGroup() implements RackPlacement {}

    record Assigned(List<Value> racks) implements RackPlacement {
        static final Parameter<List<Value>> SWITCHES = Parameter.required(
                "switches",
                ValueTypes.nonEmptyList(NodeNames.NODES),
                "For each rack, its switches; for a named rack, its hosts too.");

        /** As a model would write it. */
        static Value of(List<List<Integer>> racks) {
            return Value.Term.of(
                    "assigned",
                    SWITCHES.is(new Value.Sequence(racks.stream()
                            .<Value>map(rack -> new Value.Sequence(
                                    rack.stream().<Value>map(Quantity::of).toList()))
                            .toList())));
        }

        /** The site is the placement's. */
        int[] rackOfEach(
                int nodes,
                BiFunction<Value, ProblemSite, int[]> select,
                IntFunction<String> nodeName,
                IntFunction<String> rackName,
                ProblemSite site) {
            ProblemSite list = SWITCHES.in(site);
            int[] rackOfNode = new int[nodes];
            Arrays.fill(rackOfNode, Network.NONE);
            for (int rack = 0; rack < racks.size(); rack++) {
                for (int node : select.apply(racks.get(rack), list.at(rack))) {
                    if (rackOfNode[node] != Network.NONE) {
                        throw list.at(rack)
                                .reject(
                                        Rule.DUPLICATE_NAME,
                                        "%s is in rack %s and in rack %s"
                                                .formatted(
                                                        nodeName.apply(node),
                                                        rackName.apply(rackOfNode[node]),
                                                        rackName.apply(rack)),
                                        "");
                    }
                    rackOfNode[node] = rack;
                }
            }
            list.reportEach(
                    Rule.UNPLACED_SWITCH,
                    IntStream.range(0, nodes)
                            .filter(node -> rackOfNode[node] == Network.NONE)
                            .boxed()
                            .toList(),
                    node -> nodeName.apply(node) + " is in no rack",
                    "");
            return rackOfNode;
        }
    }

    record Optimised(Objective goal, Optional<Double> mostAspl, int iterations, long seed) implements RackPlacement {
        static final Parameter<Objective> MINIMISE = Parameter.of(
                "minimise",
                ValueTypes.choice(Objective.class),
                Value.Term.of("length"),
                "Of the cables between switches or, with named racks, of all cables.");
        static final Parameter<Double> MAX_ASPL = Parameter.optional(
                "max_aspl",
                QuantityTypes.real(1, 1000, Unit.NONE),
                "Lets the search of a `symmetric` topology minimise the cables too, with `aspl` at most this. Each group then stays a rack.");
        static final Parameter<Integer> ITERATIONS = Parameter.of(
                "iterations",
                QuantityTypes.count(0, 1_000_000_000),
                Quantity.of(200_000),
                "The swaps that each of the two searches tries.");
        static final Parameter<Long> SEED =
                Parameter.of("seed", QuantityTypes.seed(), Quantity.of(1), "The seed of the swaps.");
    }

    enum Objective {
        LENGTH,
        COST
    }
}
