package dev.heddle.infiniband.policy;

import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Partitions and applications, apart from any fabric. They mean what OpenSM's partitions.conf and qos-policy.conf do.
 * Levels are given by their number.
 *
 * @param defaultLevel present if the policy chooses levels, which then override those of the partitions
 */
public record Policy(List<Partition> partitions, List<Application> applications, Optional<Integer> defaultLevel) {
    public static final int DEFAULT_KEY = 0x7FFF;
    public static final String DEFAULT_NAME = "Default";

    /** The service ID of port 0 in the TCP port space of the RDMA connection manager. */
    public static final long CONNECTION_MANAGER_SERVICES = 0x0106_0000L;

    /** The MTU, in bytes, and the rate, in Gbps, are those of its broadcast group. */
    public record Partition(
            String name,
            int key,
            List<Value> full,
            List<Value> limited,
            Optional<Integer> level,
            boolean ipoib,
            Optional<Integer> mtu,
            Optional<Double> rate) {}

    /** A rule for the requests for a path. Each condition that is not empty must hold. */
    public record Application(
            String name,
            int level,
            NumberRanges services,
            NumberRanges classes,
            NumberRanges keys,
            Optional<List<Value>> from,
            Optional<List<Value>> to) {
        boolean admits(Request request) {
            return services.admits(request.service())
                    && classes.admits(request.qosClass())
                    && keys.admits(OptionalLong.of(request.key()));
        }

        boolean namesPorts() {
            return from.isPresent() || to.isPresent();
        }
    }

    /** What a client says when it asks for a path, beside the two ends. */
    public record Request(int key, OptionalLong service, OptionalLong qosClass) {}

    public Optional<Partition> partition(int key) {
        return partitions.stream().filter(partition -> partition.key() == key).findFirst();
    }

    /** The level of a request, given which applications admit its two ends. */
    int level(Request request, IntPredicate admitsEnds) {
        return IntStream.range(0, applications.size())
                .filter(i -> admitsEnds.test(i) && applications.get(i).admits(request))
                .mapToObj(i -> applications.get(i).level())
                .findFirst()
                .or(() -> defaultLevel)
                .or(() -> partition(request.key()).flatMap(Partition::level))
                .orElse(0);
    }
}
