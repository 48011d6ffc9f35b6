package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A k-ary n-fly (Dally and Towles, 2004, chapter 4), wrapped round so that a host needs one link: the last stage shares
 * its switches with the first, and no port with it. Switches are numbered stage by stage. Each has its hosts, if it is
 * in the first stage, then its links forwards, then those from behind.
 */
public record Butterfly(int radix, int stages) implements Topology {
    private static final Parameter<Integer> RADIX = Parameter.required(
            "radix", QuantityTypes.count(2, Network.MAX_RADIX), "Inputs, and outputs, of each switch of a stage.");
    private static final Parameter<Integer> STAGES =
            Parameter.required("stages", QuantityTypes.count(1, 20), "The switches that each packet passes.");
    private static final Parameter<Integer> HOSTS = Parameter.required("hosts", RADIX.type(), "Hosts on the switch.");

    static final CatalogEntry<Topology> CROSSBAR =
            CatalogEntry.of("crossbar(16)", "One switch.", arguments -> new Butterfly(arguments.get(HOSTS), 1), HOSTS);

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "butterfly(radix = 4, stages = 3)",
            "A k-ary n-fly, with one path between any two hosts. Its first and last stages are separate halves of the same switches. "
                    + "`destination_tag` uses each link between switches in one direction only, whereas the diameter, the bisection and `utilisation.mean` count both.",
            arguments -> new Butterfly(arguments.get(RADIX), arguments.get(STAGES)),
            RADIX,
            STAGES);

    public int perStage() {
        return (int) Math.pow(radix, stages - 1.0);
    }

    /** Of a switch in a stage before the last. */
    public int firstForwardPort(int stage) {
        return stage == 0 ? radix : 0;
    }

    /** The value of the digit of a destination's switch that a stage before the last sets. */
    public int digitValue(int stage) {
        return (int) Math.pow(radix, stages - 2.0 - stage);
    }

    @Override
    public double switchPorts() {
        return Math.pow(radix, stages) * (2 * stages - 1);
    }

    @Override
    public Network build(ProblemSite site) {
        int ownStages = Math.max(1, stages - 1);
        int linkPorts = stages == 1 ? 0 : 2 * radix;
        Network.checkSize(Math.pow(radix, stages - 1.0) * ownStages, Math.pow(radix, stages), radix + linkPorts, site);
        int perStage = perStage();
        Network.Builder builder = new Network.Builder(
                perStage * ownStages, perStage * radix, s -> linkPorts + (s < perStage ? radix : 0));
        IntStream.range(0, perStage * radix).forEach(host -> builder.attach(host, host / radix, host % radix));
        for (int s = 0; s < perStage * (stages - 1); s++) {
            int stage = s / perStage;
            int nextStage = (stage + 1) % ownStages;
            int value = digitValue(stage);
            int digit = s % perStage / value % radix;
            for (int port = 0; port < radix; port++) {
                int next = nextStage * perStage + s % perStage + (port - digit) * value;
                builder.link(
                        builder.port(s, firstForwardPort(stage) + port),
                        builder.port(next, firstForwardPort(nextStage) + radix + digit),
                        0);
            }
        }
        return builder.build();
    }

    @Override
    public List<Integer> hostDigits(Network network) {
        return Collections.nCopies(stages, radix);
    }
}
