package example;

import dev.heddle.api.extension.TopologyExtension;
import java.util.List;
import java.util.Map;

public class Star implements TopologyExtension {
    public String name() {
        return "star";
    }

    public String summary() {
        return "One switch in the middle, and a host on each of the others.";
    }

    public List<Argument> arguments() {
        return List.of(new Argument("arms", 1, 100, 4, "The outer switches."));
    }

    public void wire(Wiring wiring, Map<String, Double> arguments) {
        int middle = wiring.addSwitch();
        for (int arm = 0; arm < arguments.get("arms"); arm++) {
            int outer = wiring.addSwitch();
            wiring.addHost(outer);
            wiring.link(outer, middle);
        }
    }
}
