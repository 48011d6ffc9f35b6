package dev.heddle.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Heddle and CNSim on meshes. CNSim raises the load in equal steps until it saturates; the first three are compared. */
record AgainstCnSim(String binary) {
    private static final int ROUNDS = 5;
    private static final int LOADS = 3;

    private static final String THEIR_MESH = """
            [Network]
            topology = SingleChipMesh
            scale = %d
            routing_algorithm = XY
            buffer_size = 8
            vc_number = 4
            [Workload]
            traffic = uniform
            packet_length = 4
            [Simulation]
            injection_increment = %s
            simulation_time = %d
            timeout_limit = 1000
            threads = 1
            [Files]
            output_file = /dev/null
            log_file = /dev/null
            """;
    private static final String OUR_MESH = """
            fabric Mesh {
              topology = mesh(%1$d, %1$d)
              routing = dimension_order
              switches { channels = 4  buffer = 8 flits }
            }
            experiment Uniform on Mesh {
              traffic All { load = %2$.2f  packet = 4 flits }
              measure = %3$d cycles
            }
            """;

    void compareOnMeshes() throws IOException, InterruptedException {
        System.out.println("| Mesh | Load | CNSim, cycles/s | Times its cycles/s |");
        compare(8, 0.1, 300_000);
        compare(16, 0.05, 60_000);
    }

    private void compare(int side, double step, int cycles) throws IOException, InterruptedException {
        Path file =
                Files.writeString(Files.createTempFile("benchmark", ".ini"), THEIR_MESH.formatted(side, step, cycles));
        file.toFile().deleteOnExit();
        Rounds rounds = Rounds.of(ROUNDS, () -> {
            List<Double> seconds = Execution.of(
                            List.of(binary, file.toString()), said -> said.split("Injection rate:", -1).length > LOADS)
                    .figures("Time elapsed:");
            double[] row = new double[2 * LOADS];
            for (int i = 0; i < LOADS; i++) {
                String model = String.format(Locale.ROOT, OUR_MESH, side, (i + 1) * step, 8 * cycles);
                row[i] = cycles / seconds.get(i);
                row[LOADS + i] = Execution.ofModel(model, 1).cyclesPerSecond() / row[i];
            }
            return row;
        });
        for (int i = 0; i < LOADS; i++) {
            System.out.printf(
                    Locale.ROOT,
                    "| %1$dx%1$d | %2$.2f | %3$,.0f | %4$s |%n",
                    side,
                    (i + 1) * step,
                    rounds.median(i),
                    rounds.summary(LOADS + i, "%.2f"));
        }
    }
}
