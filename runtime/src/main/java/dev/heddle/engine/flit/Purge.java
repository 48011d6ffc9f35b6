package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.metric.Loss;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the packets that dead links have cut, and removes their flits from the whole fabric at once. Every place that
 * comes free returns its credit. Costs a pass over all channels, so it serves faults and not single packets.
 */
final class Purge {
    private final int channelBits;
    private final FlitEngine engine;
    private final InputBuffers inputs;
    private final List<Sender> senders;
    private final int inputChannels;
    private final BitSet cut = new BitSet();

    Purge(FlitFabric fabric, FlitEngine engine, List<Sender> senders) {
        this.channelBits = fabric.design().channelBits();
        this.engine = engine;
        this.inputs = engine.switches.inputs;
        this.senders = senders;
        inputChannels = fabric.network().switchPorts() << channelBits;
    }

    void cut(int packet) {
        cut.set(packet);
    }

    /** Cuts all that a port has buffered. */
    void cutBuffers(int port) {
        IntStream.range(port << channelBits, (port + 1) << channelBits)
                .forEach(channel -> inputs.contents(channel).keySet().forEach(cut::set));
    }

    /** The ports are both ends of each dead link. A head that has only been given a channel there gives it back. */
    void run(BitSet deadPorts, long now) {
        IntPredicate isDead = channel -> deadPorts.get(channel >> channelBits);
        onLinks()
                .forEach(flits -> IntStream.range(0, flits.size() / 2)
                        .filter(i -> isDead.test(flits.get(2 * i)))
                        .forEach(i -> cut.set(flits.get(2 * i + 1))));
        senders.stream()
                .filter(sender -> sender.unsent > 0 && deadPorts.get(sender.port))
                .forEach(sender -> cut.set(sender.packet));
        int[] facingDead = IntStream.range(0, inputChannels)
                .filter(channel -> inputs.output(channel) != InputBuffers.NONE && isDead.test(inputs.output(channel)))
                .toArray();
        IntStream.of(facingDead).filter(inputs::hasSentHead).forEach(channel -> cut.set(inputs.front(channel)));

        BitSet disturbed = new BitSet();
        IntStream.of(facingDead).forEach(disturbed::set);
        IntStream.range(0, inputChannels)
                .filter(channel -> inputs.front(channel) != Packets.NONE && cut.get(inputs.front(channel)))
                .forEach(disturbed::set);
        engine.switches.withdraw(disturbed);
        removeFlits(disturbed, now);
        cut.stream().forEach(packet -> engine.packets.drop(packet, now, Loss.CUT));
    }

    private void removeFlits(BitSet disturbed, long now) {
        for (int channel = 0; channel < inputChannels; channel++) {
            int front = inputs.front(channel);
            if (front != Packets.NONE) {
                engine.outputs.returnCredits(engine.links.across(channel), inputs.remove(channel, cut));
            }
            if (disturbed.get(channel) && inputs.front(channel) != Packets.NONE) {
                engine.switches.resume(channel, inputs.front(channel) == front, now);
            }
        }
        onLinks().forEach(this::removeCut);
        senders.forEach(sender -> sender.abandon(cut));
    }

    private Stream<IntList> onLinks() {
        return Stream.concat(engine.links.toSwitches.pending(), engine.links.toHosts.pending());
    }

    private void removeCut(IntList flits) {
        int kept = 0;
        for (int i = 0; i < flits.size(); i += 2) {
            if (cut.get(flits.get(i + 1))) {
                engine.outputs.returnCredit(engine.links.across(flits.get(i)));
            } else {
                flits.set(kept++, flits.get(i));
                flits.set(kept++, flits.get(i + 1));
            }
        }
        flits.truncate(kept);
    }
}
