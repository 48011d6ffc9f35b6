package dev.heddle.engine.flit;

import dev.heddle.engine.PacketRandom;
import dev.heddle.engine.Scenario;
import dev.heddle.metric.Tally;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.throttle.Gate;
import dev.heddle.throttle.Sensors;
import dev.heddle.traffic.Arrivals;
import dev.heddle.traffic.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of a region's hosts. A host sends one flit per cycle; its traffics take turns, and each finishes a
 * packet before it starts the next. A host with nothing to send sleeps until its next packet is due.
 */
final class Hosts {
    private final int channels;
    private final int anyChannel;
    private final boolean randomChannel;
    private final Packets packets;
    private final WakeUps wakeUps;
    private final Batch awake = new Batch();
    private final List<Flow> senders = new ArrayList<>();

    /** For each host that has any, the flow that goes first. */
    private final Flow[] turn;

    /** One traffic at one host. Those of a host form a ring. */
    private static final class Flow extends Sender {
        final Source source;
        final @Nullable Gate gate;
        Flow next = this;
        /** The cycles in which the fabric has refused a flit of the present packet. */
        long blocked;

        int random;

        Flow(FabricState state, Source source, @Nullable Gate gate) {
            super(
                    state.fabric().network().hostPort(source.host()),
                    state.fabric().design().channelBits(),
                    state.outputs());
            this.source = source;
            this.gate = gate;
            this.random = source.seed();
        }
    }

    Hosts(FabricState state, Scenario scenario, List<Integer> hosts, Packets packets) {
        this.packets = packets;
        SwitchDesign design = state.fabric().design();
        channels = design.channels();
        anyChannel = Terms.of(ChannelRange.all(channels), Hop.PREFERRED, false);
        randomChannel = design.injectionChannel() == SwitchDesign.InjectionChannel.RANDOM;
        Sensors sensors = state.sensors(scenario);
        List<Flow> rings = new ArrayList<>();
        for (int host : hosts) {
            Gate gate = scenario.gate(host, 0, sensors).orElse(null);
            List<Flow> flows = scenario.sources().at(host).stream()
                    .map(source -> new Flow(state, source, gate))
                    .toList();
            IntStream.range(0, flows.size()).forEach(i -> flows.get(i).next = flows.get((i + 1) % flows.size()));
            flows.stream().findFirst().ifPresent(rings::add);
            senders.addAll(flows);
        }
        turn = rings.toArray(Flow[]::new);
        wakeUps = new WakeUps(turn.length);
        IntStream.range(0, turn.length).forEach(awake::add);
    }

    /** Adds the flits that the hosts send to the batch. */
    void runCycle(long now, Batch departures) {
        wakeUps.wake(now, awake);
        int kept = 0;
        for (int i = 0, end = awake.size(); i < end; i++) {
            int host = (int) awake.get(i);
            Flow flow = turn[host];
            long due = flow.next == flow ? serveAlone(flow, now, departures) : serveInTurn(host, now, departures);
            if (due <= now + 1) {
                awake.set(kept++, host);
            } else if (due < Arrivals.NEVER) {
                wakeUps.sleep(host, now, due);
            }
        }
        awake.resize(kept);
    }

    long nextWakeUp(long now, long limit) {
        return awake.size() > 0 ? now : wakeUps.firstDue(now, limit);
    }

    Stream<Sender> senders() {
        return senders.stream().map(Sender.class::cast);
    }

    void reportTo(List<Tally> tallies) {
        for (int i = 0; i < senders.size(); i++) {
            senders.get(i).source.reportTo(tallies);
        }
    }

    /** Returns when the flow next has work. */
    private long serveAlone(Flow flow, long now, Batch departures) {
        send(flow, now, departures);
        return flow.unsent > 0 ? now : flow.source.created();
    }

    /** Returns when one of the host's flows next has work. */
    private long serveInTurn(int host, long now, Batch departures) {
        Flow flow = turn[host];
        while (!send(flow, now, departures) && flow.next != turn[host]) {
            flow = flow.next;
        }
        turn[host] = flow.next;
        long due = Long.MAX_VALUE;
        do {
            flow = flow.next;
            due = Math.min(due, flow.unsent > 0 ? now : flow.source.created());
        } while (flow.next != turn[host]);
        return due;
    }

    /** Returns whether the flow has sent a flit. */
    private boolean send(Flow flow, long now, Batch departures) {
        if (flow.unsent == 0 && !isReady(flow, now)) {
            return false;
        }
        if (!(flow.unsent > 0 ? flow.hasCredit() : start(flow, now))) {
            flow.blocked++;
            return false;
        }
        departures.add(flow.takeFlit());
        if (flow.gate != null && flow.unsent == 0) {
            flow.gate.entered(now + 1, packets.size(flow.packet), flow.blocked);
            flow.blocked = 0;
        }
        return true;
    }

    private static boolean isReady(Flow flow, long now) {
        return flow.source.poll(now) && (flow.gate == null || flow.gate.letsPass(now, flow.source.size()));
    }

    /** Starts a packet, if a channel with a credit is free. */
    private boolean start(Flow flow, long now) {
        long usable = flow.usable(anyChannel);
        if (randomChannel) {
            flow.random += PacketRandom.INCREMENT;
            usable &= 1L << PacketRandom.below(channels, flow.random);
        }
        if (usable != 0) {
            int packet = packets.create(flow.source, now);
            flow.begin(packet, packets.size(packet), usable);
        }
        return usable != 0;
    }
}
