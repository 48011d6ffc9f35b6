package dev.heddle.engine.flit;

import dev.heddle.engine.flit.state.CandidateBits;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.OutputChannels;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import java.util.BitSet;

/** The sending end of a host's link, for one packet at a time. */
class FlitSender {
    final int port;

    /** The {@link CandidateBits} of the channels that it may use. */
    final int anyChannel;

    int packet;
    int unsent;

    private final int firstChannel;

    private final OutputChannels outputs;
    /** The one last used. */
    private int channel;
    /** {@link Flit#HEAD} until the head has left, and then 0. */
    private int headMark;

    FlitSender(int port, FabricState state) {
        this(port, state, ChannelRange.all(state.fabric().design().channels()));
    }

    FlitSender(int port, FabricState state, ChannelRange channels) {
        SwitchDesign design = state.fabric().design();
        this.port = port;
        outputs = state.outputs();
        anyChannel = CandidateBits.of(channels, Hop.PREFERRED, false);
        firstChannel = port << design.channelBits();
        channel = firstChannel - 1;
    }

    /** One bit for each channel that is free and has a credit. */
    final long usable() {
        return outputs.withCredits(port, outputs.available(port, anyChannel), 1);
    }

    /** Takes the next in turn of the usable channels. */
    final void begin(int newPacket, int flits, long usable) {
        int from = channel - firstChannel + 1;
        channel =
                firstChannel + ((from + Long.numberOfTrailingZeros(Long.rotateRight(usable, from))) & (Long.SIZE - 1));
        packet = newPacket;
        unsent = flits;
        headMark = Flit.HEAD;
        outputs.hold(channel);
    }

    /** The channel of the packet that it is sending. */
    final int channel() {
        return channel;
    }

    final boolean hasCredit() {
        return outputs.credits(channel) > 0;
    }

    /** Spends a credit on the next flit, which the caller must put on the link. */
    final long takeFlit() {
        long flit = Flit.of(packet, channel | headMark | Flit.tailMark(--unsent));
        headMark = 0;
        outputs.spendCredit(channel);
        if (unsent == 0) {
            outputs.release(channel);
        }
        return flit;
    }

    /** Gives up the packet that it is sending, if that is among those cut. */
    final void abandon(BitSet cut) {
        if (unsent > 0 && cut.get(packet)) {
            unsent = 0;
            outputs.release(channel);
        }
    }
}
