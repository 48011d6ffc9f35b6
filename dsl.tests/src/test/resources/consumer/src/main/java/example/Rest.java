package example;

import dev.heddle.api.extension.ThrottleExtension;
import java.util.Map;

public class Rest implements ThrottleExtension {
    @Override
    public String name() {
        return "rest";
    }

    @Override
    public String summary() {
        return "After each packet, a pause 49 times as long.";
    }

    @Override
    public Pacing create(Map<String, Double> arguments) {
        return (blocked, host) -> Math.round(49 * host.packetTime());
    }
}
