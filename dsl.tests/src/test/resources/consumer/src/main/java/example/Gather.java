package example;

import dev.heddle.api.extension.CollectiveExtension;
import java.util.List;
import java.util.Map;

public class Gather implements CollectiveExtension {
    @Override
    public String name() {
        return "gather";
    }

    @Override
    public String summary() {
        return "Each rank sends its part of the buffer to one rank.";
    }

    @Override
    public List<Argument> arguments() {
        return List.of(new Argument("root", 0, 1000, 0, "The rank that receives."));
    }

    @Override
    public Schedule fit(int ranks, int ranksPerHost, long size, Map<String, Double> arguments) {
        int root = arguments.get("root").intValue();
        return new Schedule() {
            @Override
            public int rounds() {
                return 1;
            }

            @Override
            public void describe(int rank, int round, Messages messages) {
                messages.send(root, size / ranks);
                for (int from = 0; rank == root && from < ranks; from++) {
                    messages.receive(from);
                }
            }
        };
    }
}
