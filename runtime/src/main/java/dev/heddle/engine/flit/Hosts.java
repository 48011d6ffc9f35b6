package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.engine.PacketRandom;
import dev.heddle.engine.Scenario;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.throttle.Gate;
import dev.heddle.throttle.Sensors;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of all hosts. A host sends one flit per cycle; its traffics take turns, and each finishes a packet
 * before it starts the next. A host with nothing to send sleeps until its next packet is due.
 */
final class Hosts {
    private static final int LONGEST_SLEEP = 4000;

    private final int channels;
    private final int anyChannel;
    private final boolean randomChannel;
    private final Packets packets;
    private final Calendar wakeUps = new Calendar(LONGEST_SLEEP);

    /** Host h has the flows {@code firstFlow[h]} to {@code firstFlow[h + 1] - 1}; {@code turn[h]} goes first. */
    private final Flow[] flows;

    private final int[] firstFlow;
    private final int[] turn;

    /** One traffic at one host. */
    private static final class Flow {
        final Source source;
        final Sender sender;
        final @Nullable Gate gate;
        /** The cycles in which the fabric has refused a flit of the present packet. */
        long blocked;

        int random;

        Flow(Source source, Sender sender, @Nullable Gate gate) {
            this.source = source;
            this.sender = sender;
            this.gate = gate;
            this.random = source.seed();
        }
    }

    Hosts(FlitFabric fabric, Scenario scenario, Packets packets, OutputChannels outputs, Links links, Sensors sensors) {
        this.packets = packets;
        channels = fabric.design().channels();
        anyChannel = Terms.of(ChannelRange.all(channels), Hop.PREFERRED, false);
        randomChannel = fabric.design().injectionChannel() == SwitchDesign.InjectionChannel.RANDOM;
        Network network = fabric.network();
        List<Flow> all = new ArrayList<>();
        firstFlow = new int[scenario.sources().hosts() + 1];
        for (int host = 0; host < scenario.sources().hosts(); host++) {
            Gate gate = scenario.gate(host, 0, sensors).orElse(null);
            for (Source source : scenario.sources().at(host)) {
                all.add(new Flow(
                        source,
                        new Sender(network.hostPort(host), fabric.design().channelBits(), outputs, links),
                        gate));
            }
            firstFlow[host + 1] = all.size();
            if (firstFlow[host] < all.size()) {
                wakeUps.at(0).add(host);
            }
        }
        flows = all.toArray(Flow[]::new);
        turn = firstFlow.clone();
    }

    void runCycle(long now) {
        IntList awake = wakeUps.take(now);
        for (int i = 0; i < awake.size(); i++) {
            int host = awake.get(i);
            send(host, now);
            wakeUps.at(nextWork(host, now)).add(host);
        }
    }

    long nextWakeUp(long now, long limit) {
        return wakeUps.firstDue(now, limit);
    }

    Stream<Sender> senders() {
        return Stream.of(flows).map(flow -> flow.sender);
    }

    private void send(int host, long now) {
        int next = turn[host];
        do {
            Flow flow = flows[next];
            next = next + 1 == firstFlow[host + 1] ? firstFlow[host] : next + 1;
            if (flow.sender.unsent == 0 && !isReady(flow, now)) {
                continue;
            }
            if (flow.sender.unsent > 0 ? flow.sender.hasCredit() : start(flow, now)) {
                sendFlit(flow, now);
                turn[host] = next;
            } else {
                flow.blocked++;
            }
        } while (next != turn[host]);
    }

    private static boolean isReady(Flow flow, long now) {
        return flow.source.poll(now) && (flow.gate == null || flow.gate.letsPass(now, flow.source.size()));
    }

    /** Starts a packet, if a channel with a credit is free. */
    private boolean start(Flow flow, long now) {
        long usable = flow.sender.usable(anyChannel);
        if (randomChannel) {
            flow.random += PacketRandom.INCREMENT;
            usable &= 1L << PacketRandom.below(channels, flow.random);
        }
        if (usable != 0) {
            int packet = packets.create(flow.source, now);
            flow.sender.begin(packet, packets.size(packet), usable);
        }
        return usable != 0;
    }

    private void sendFlit(Flow flow, long now) {
        flow.sender.sendFlit(now);
        if (flow.gate != null && flow.sender.unsent == 0) {
            flow.gate.entered(now + 1, packets.size(flow.sender.packet), flow.blocked);
            flow.blocked = 0;
        }
    }

    private long nextWork(int host, long now) {
        long due = now + LONGEST_SLEEP;
        for (int i = firstFlow[host]; i < firstFlow[host + 1]; i++) {
            due = Math.min(due, flows[i].sender.unsent > 0 ? now : flows[i].source.created());
        }
        return Math.max(due, now + 1);
    }
}
