package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.engine.PacketRandom;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Source;
import dev.heddle.traffic.Sources;
import java.util.ArrayList;
import java.util.List;

/**
 * The sending side of all hosts. A host sends one flit per cycle; its traffics take turns, and each finishes a packet
 * before it starts the next. A host with nothing to send sleeps until its next packet is due.
 */
final class Hosts {
    private static final int LONGEST_SLEEP = 4000;

    private final int channelBits;
    private final int channels;
    private final int anyChannel;
    private final boolean randomChannel;
    private final Packets packets;
    private final OutputChannels outputs;
    private final Links links;
    private final Calendar wakeUps = new Calendar(LONGEST_SLEEP);

    /** Host h has senders {@code firstSender[h]} to {@code firstSender[h + 1] - 1}; {@code turn[h]} goes first. */
    private final Sender[] senders;

    private final int[] firstSender;
    private final int[] turn;

    /** One traffic at one host. */
    private static final class Sender {
        final Source source;
        final int port;
        int packet;
        int unsent;
        int channelNumber = -1;
        int random;

        Sender(Source source, int port) {
            this.source = source;
            this.port = port;
            this.random = source.seed();
        }
    }

    Hosts(FlitFabric fabric, Sources sources, Packets packets, OutputChannels outputs, Links links) {
        this.packets = packets;
        this.outputs = outputs;
        this.links = links;
        channelBits = fabric.design().channelBits();
        channels = fabric.design().channels();
        anyChannel = Terms.of(ChannelRange.all(channels), Hop.PREFERRED, false);
        randomChannel = fabric.design().injectionChannel() == SwitchDesign.InjectionChannel.RANDOM;
        Network network = fabric.network();
        List<Sender> all = new ArrayList<>();
        firstSender = new int[network.hosts() + 1];
        for (int host = 0; host < network.hosts(); host++) {
            for (Source source : sources.at(host)) {
                all.add(new Sender(source, network.hostPort(host)));
            }
            firstSender[host + 1] = all.size();
            if (firstSender[host] < all.size()) {
                wakeUps.at(0).add(host);
            }
        }
        senders = all.toArray(Sender[]::new);
        turn = firstSender.clone();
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

    private void send(int host, long now) {
        int next = turn[host];
        do {
            Sender sender = senders[next];
            next = next + 1 == firstSender[host + 1] ? firstSender[host] : next + 1;
            if (sender.unsent > 0 ? outputs.credits(channel(sender)) > 0 : start(sender, now)) {
                sendFlit(sender, now);
                turn[host] = next;
            }
        } while (next != turn[host]);
    }

    /** Starts a packet, if one waits and a channel with a credit is free. */
    private boolean start(Sender sender, long now) {
        if (!sender.source.poll(now)) {
            return false;
        }
        long usable = outputs.withCredits(sender.port, outputs.available(sender.port, anyChannel), 1);
        if (randomChannel) {
            sender.random += PacketRandom.INCREMENT;
            usable &= 1L << PacketRandom.below(channels, sender.random);
        }
        if (usable == 0) {
            return false;
        }
        int from = sender.channelNumber + 1;
        sender.channelNumber = (from + Long.numberOfTrailingZeros(Long.rotateRight(usable, from))) % Long.SIZE;
        sender.unsent = sender.source.size();
        sender.packet = packets.create(sender.source, now);
        outputs.hold(channel(sender));
        return true;
    }

    private void sendFlit(Sender sender, long now) {
        int channel = channel(sender);
        outputs.spendCredit(channel);
        links.sendFlit(channel, sender.packet, now + 1);
        if (--sender.unsent == 0) {
            outputs.release(channel);
        }
    }

    private int channel(Sender sender) {
        return sender.port << channelBits | sender.channelNumber;
    }

    private long nextWork(int host, long now) {
        long due = now + LONGEST_SLEEP;
        for (int i = firstSender[host]; i < firstSender[host + 1]; i++) {
            due = Math.min(due, senders[i].unsent > 0 ? now : senders[i].source.created());
        }
        return Math.max(due, now + 1);
    }
}
