package dev.heddle.topology;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.configuration.Configuration;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.rule.ProblemSite;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HostPropertiesTest {
    private static HostProperties of(String properties) {
        ProblemSite root = ProblemSite.root();
        String json = Models.json(Models.generated(Models.call("mesh", 2), properties), "", "'load': 0");
        return FabricPlan.of(
                        NetworkSpec.of(Configuration.parse(json, Path.of(""), root))
                                .orElseThrow(),
                        root)
                .hostProperties();
    }

    @Test
    void eachKindOfFabricHasItsOwnUnits() {
        assertEquals(HostProperties.INSTANT, of(""));
        assertEquals(
                new HostProperties(4, 10, 3, 2, 64),
                of(
                        "'hosts': {'local_rate': 4, 'local_latency': '10 cycles', 'message_overhead': '3 cycles', 'message_gap': '2 cycles', 'rendezvous_size': '64 flits'}"));
        assertEquals(
                new HostProperties(1.8, 1_000_000, 0, 0, 8192),
                of(
                        "'standard': 'infiniband', 'hosts': {'local_rate': '1800 GBps', 'local_latency': '1 us', 'rendezvous_size': '8 KiB'}"));
    }
}
