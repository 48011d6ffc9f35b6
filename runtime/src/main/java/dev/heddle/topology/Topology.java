package dev.heddle.topology;

import dev.heddle.rule.ProblemSite;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The shape of a fabric. Routings that do arithmetic on node numbers ask for the implementing class. */
public interface Topology {
    /** Lays the links, or rejects a shape that is impossible or past the limits. */
    Network build(ProblemSite site);

    /** The number of switch ports, computed without building the network. A double, because products overflow. */
    double switchPorts();

    /** Hops between the switches of a connected network. Overridden where a closed form saves the search. */
    default SwitchDistances distances(Network network) {
        return SwitchDistances.search(network);
    }

    /**
     * The radices of the digits of a host's number, lowest first, for patterns that shift each digit. If their product
     * is less than the number of hosts, the remaining factor is an unshifted lowest digit: the place on a switch.
     */
    default List<Integer> hostDigits(Network network) {
        return List.of(network.endpoints());
    }

    /** The default number of racks, if the topology has groups of consecutive switches. */
    default OptionalInt naturalRacks() {
        return OptionalInt.empty();
    }

    /**
     * Where laying the links takes seconds: the same nodes and ports with only the links of the hosts, for the limits that depend
     * on nothing more. A topology that has one must be connected, and its build must refuse nothing that this accepts.
     */
    default Optional<Network> outline(ProblemSite site) {
        return Optional.empty();
    }
}
