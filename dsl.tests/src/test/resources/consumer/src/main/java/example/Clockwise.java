package example;

import dev.heddle.api.extension.FabricView;
import dev.heddle.api.extension.RoutingExtension;
import java.util.Map;
import java.util.stream.IntStream;

public class Clockwise implements RoutingExtension {
    @Override
    public String name() {
        return "clockwise";
    }

    @Override
    public String summary() {
        return "Always to the switch with the next number.";
    }

    @Override
    public Forwarding fit(FabricView fabric, Map<String, Double> arguments) {
        return (here, destination) -> IntStream.range(0, fabric.ports(here))
                .filter(port -> fabric.neighbour(here, port) == (here + 1) % fabric.switches())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("it needs a ring"));
    }
}
