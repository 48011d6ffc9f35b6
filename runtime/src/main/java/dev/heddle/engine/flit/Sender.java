package dev.heddle.engine.flit;

import java.util.BitSet;

/** The sending end of a host's link, for one packet at a time. */
final class Sender {
    final int port;
    int packet;
    int unsent;

    private final int channelBits;
    private final OutputChannels outputs;
    private final Links links;
    private int channelNumber = -1;

    Sender(int port, int channelBits, OutputChannels outputs, Links links) {
        this.port = port;
        this.channelBits = channelBits;
        this.outputs = outputs;
        this.links = links;
    }

    /** One bit for each channel that is free and has a credit. */
    long usable(int terms) {
        return outputs.withCredits(port, outputs.available(port, terms), 1);
    }

    /** Takes the next in turn of the usable channels. */
    void begin(int newPacket, int flits, long usable) {
        int from = channelNumber + 1;
        channelNumber = (from + Long.numberOfTrailingZeros(Long.rotateRight(usable, from))) % Long.SIZE;
        packet = newPacket;
        unsent = flits;
        outputs.hold(channel());
    }

    boolean hasCredit() {
        return outputs.credits(channel()) > 0;
    }

    void sendFlit(long now) {
        outputs.spendCredit(channel());
        links.inject(channel(), packet, now + 1);
        if (--unsent == 0) {
            outputs.release(channel());
        }
    }

    /** Gives up the packet that it is sending, if that is among those cut. */
    void abandon(BitSet cut) {
        if (unsent > 0 && cut.get(packet)) {
            unsent = 0;
            outputs.release(channel());
        }
    }

    private int channel() {
        return port << channelBits | channelNumber;
    }
}
