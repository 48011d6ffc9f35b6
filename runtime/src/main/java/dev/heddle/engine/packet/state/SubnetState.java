package dev.heddle.engine.packet.state;

import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.value.MeasurementWindow;
import java.util.Arrays;
import java.util.stream.Stream;

/** What all regions of one run share. Each writes only what belongs to its own ports. */
public final class SubnetState {
    public final PortHardware hardware;
    public final Qos qos;
    public final MeasurementWindow window;
    public final PortTable ports;
    public final CableTable cables;
    public final SwitchPartition partition;
    public final Shortcuts shortcuts;
    public final LookAhead lookAhead;

    /** By the parity of the round, the sending region and the receiving one. */
    private final PacketMailbox[][][] mailboxes;

    public SubnetState(
            PortHardware hardware,
            Qos qos,
            int classes,
            MeasurementWindow window,
            SwitchPartition partition,
            Shortcuts shortcuts,
            int leastPacket) {
        this.hardware = hardware;
        this.qos = qos;
        this.window = window;
        this.partition = partition;
        this.shortcuts = shortcuts;
        lookAhead = new LookAhead(hardware, leastPacket, shortcuts.earlyStarts());
        ports = new PortTable(
                hardware, qos.lanes().size(), classes, window, !qos.levels().isEmpty());
        cables = new CableTable(hardware);
        mailboxes = new PacketMailbox[2][partition.regions()][partition.regions()];
        Stream.of(mailboxes)
                .flatMap(Stream::of)
                .forEach(outboxes -> Arrays.setAll(outboxes, to -> new PacketMailbox(!shortcuts.untimedPackets())));
    }

    /** By the receiving region. While one round's mail is collected, that of the next goes into other boxes. */
    public PacketMailbox[] outboxes(int region, int round) {
        return mailboxes[round & 1][region];
    }
}
