package dev.heddle.topology.generator;

import dev.heddle.api.extension.TopologyExtension;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A user's topology. */
record ExtensionTopology(TopologyExtension extension, Map<String, Double> arguments) implements Topology {
    /** A link between switches, or from a switch to the next host. */
    private record Cable(int switchId, int port, int otherSwitch, int otherPort) {}

    /** 0 if the extension fails; {@link #build} reports that. */
    @Override
    public double switchPorts() {
        return ProblemSite.attempt(() -> build(ProblemSite.root()))
                .map(Network::switchPorts)
                .orElse(0);
    }

    @Override
    public Network build(ProblemSite site) {
        return ExtensionLoader.call(extension, this::wireTwice, Rule.NO_SUCH_GRAPH, site)
                .network();
    }

    /** The check, each thread and each resumed run must get the same links. */
    private Recorder wireTwice() {
        Recorder first = new Recorder();
        Recorder second = new Recorder();
        extension.wire(first, arguments);
        extension.wire(second, arguments);
        if (!first.cables.equals(second.cables) || !first.radices.equals(second.radices)) {
            throw new ExtensionLoader.Unrepeatable("it lays other links");
        }
        if (first.hosts == 0) {
            throw new IllegalArgumentException("it adds no host");
        }
        return first;
    }

    private static final class Recorder implements TopologyExtension.Wiring {
        private final List<Integer> radices = new ArrayList<>();
        private final List<Cable> cables = new ArrayList<>();
        private int hosts;
        private int ports;

        @Override
        public int addSwitch() {
            requireRoom(radices.size(), Network.MAX_NODES, "switches");
            radices.add(0);
            return radices.size() - 1;
        }

        @Override
        public int addHost(int switchId) {
            requireRoom(hosts, Network.MAX_NODES, "hosts");
            cables.add(new Cable(switchId, nextPort(switchId), Network.NONE, Network.NONE));
            return hosts++;
        }

        @Override
        public void link(int switchId, int otherSwitch) {
            cables.add(new Cable(switchId, nextPort(switchId), otherSwitch, nextPort(otherSwitch)));
        }

        private int nextPort(int switchId) {
            if (switchId < 0 || switchId >= radices.size()) {
                throw new IllegalArgumentException("it uses switch " + switchId + " without adding it");
            }
            requireRoom(ports++, Network.MAX_PORTS, "switch ports");
            requireRoom(radices.get(switchId), Network.MAX_RADIX, "ports on a switch");
            return radices.set(switchId, radices.get(switchId) + 1);
        }

        private static void requireRoom(int used, int limit, String what) {
            if (used == limit) {
                throw new IllegalArgumentException(
                        String.format(Locale.ROOT, "it makes more than %,d %s", limit, what));
            }
        }

        Network network() {
            Network.Builder builder = new Network.Builder(radices.size(), hosts, radices::get);
            int host = 0;
            for (Cable cable : cables) {
                if (cable.otherSwitch() == Network.NONE) {
                    builder.attach(host++, cable.switchId(), cable.port());
                } else {
                    builder.link(
                            builder.port(cable.switchId(), cable.port()),
                            builder.port(cable.otherSwitch(), cable.otherPort()),
                            0);
                }
            }
            return builder.build();
        }
    }
}
