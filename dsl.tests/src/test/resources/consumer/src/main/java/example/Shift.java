package example;

import dev.heddle.api.extension.FabricView;
import dev.heddle.api.extension.PatternExtension;
import java.util.List;
import java.util.Map;

public class Shift implements PatternExtension {
    @Override
    public String name() {
        return "shift";
    }

    @Override
    public String summary() {
        return "The host so many further on.";
    }

    @Override
    public List<Argument> arguments() {
        return List.of(new Argument("by", 0, 100, 1, "How many hosts further."));
    }

    @Override
    public Targets fit(FabricView fabric, Map<String, Double> arguments) {
        return source -> new int[] {(source + arguments.get("by").intValue()) % fabric.hosts()};
    }
}
