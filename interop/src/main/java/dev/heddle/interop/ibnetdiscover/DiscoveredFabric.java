package dev.heddle.interop.ibnetdiscover;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The switches, hosts and cables of a dump. A host is one cabled port of an adapter. */
public record DiscoveredFabric(List<Device> devices, List<Cable> cables, int aggregationNodes) {
    static final int UNSTATED_LID = -1;

    private static final int MAX_BYTES = 64 << 20;

    /**
     * A switch or a host. Two are never equal, since each has a place of its own.
     *
     * @param portGuid of a host, where the dump tells it
     * @param port of the adapter, for a host; else 0
     * @param lid as the dump has it, be it usable or not, or {@link #UNSTATED_LID}
     */
    record Device(
            boolean isSwitch,
            Optional<Long> guid,
            Optional<Long> portGuid,
            String description,
            int ports,
            int port,
            int lid,
            int lmc,
            SourceLocation place) {
        boolean hasUsableLid() {
            return lid > 0 && lid <= NodeIdentities.MAX_LID;
        }

        /** What tells a host from the others of its machine: the rest of its description, and its port. */
        String adapter() {
            return description.strip().replaceFirst("^\\S*", "") + ":" + port;
        }

        /** As {@link NodeIdentities#guid} gives it. */
        Optional<Long> identity() {
            return portGuid.or(() -> guid);
        }
    }

    /** Ports count from 1. */
    record End(Device device, int port) {}

    /** A host, if there is one, is on the left. */
    record Cable(End left, End right, LinkRate rate, SourceLocation place) {
        Cable reversed() {
            return new Cable(/* left= */ right, /* right= */ left, rate, place);
        }
    }

    /** Takes either form of dump, or an ibsim net file. Empty after errors. */
    public static Optional<DiscoveredFabric> read(Path file, Diagnostics diagnostics) throws IOException {
        SourceText source = new SourceText(file.toString(), TextFiles.read(file, MAX_BYTES));
        return ProblemSite.attempt(() -> new IbnetdiscoverReader(source, diagnostics).read());
    }
}
