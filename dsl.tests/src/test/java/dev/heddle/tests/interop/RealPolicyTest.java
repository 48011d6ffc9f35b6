package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.infiniband.policy.Policy;
import dev.heddle.infiniband.policy.SubnetPolicy;
import dev.heddle.plan.FabricPlan;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Partitions and levels against what OpenSM answers to {@code saquery}, on a subnet that ibsim simulates. */
class RealPolicyTest {
    private static final int HOSTS = 8;
    private static final Pattern LEVEL = Pattern.compile("\\bsl\\.+0x(\\p{XDigit}+)");
    private static final String FABRIC = """
            qos Q { lane A = 0  level L0 = 0 on A  level L1 = 1 on A  level L2 = 2 on A  level L3 = 3 on A }
            fabric F { standard = infiniband  topology = leaf_spine(hosts = %d, ports = 8, rails = %d)  qos = Q  policy = OpenSm }
            """;

    @TempDir
    private Path scratch;

    private SimulatedSubnet subnet;
    private FabricPlan fabric;

    @BeforeEach
    void findPrograms() {
        Checkout.program("saquery");
        subnet = new SimulatedSubnet(scratch);
    }

    @AfterEach
    void stop() {
        if (subnet != null) {
            subnet.close();
        }
    }

    private Path export(String model) throws IOException, InterruptedException {
        Path file = subnet.start(model);
        fabric = SimulatedSubnet.plan(file);
        Cli.run("export", "opensm", file, "--out", scratch).succeeded();
        return scratch.resolve("opensm.conf");
    }

    /** Empty if OpenSM gives no path. */
    private Optional<Integer> ask(int source, int destination, Policy.Request request)
            throws IOException, InterruptedException {
        int[] lids = fabric.identities().lids(0);
        int first = fabric.network().switches();
        String answer = subnet.tool("saquery -p --slid %d --dlid %d --pkey 0x%x"
                        .formatted(lids[first + source], lids[first + destination], request.key() | 0x8000)
                + (request.service().isPresent()
                        ? " --service_id " + request.service().getAsLong()
                        : "")
                + (request.qosClass().isPresent()
                        ? " --qos_class " + request.qosClass().getAsLong()
                        : ""));
        return LEVEL.matcher(answer)
                .results()
                .map(level -> Integer.parseInt(level.group(1), 16))
                .findFirst();
    }

    private static Policy.Request request(int key, long service, long qosClass) {
        return new Policy.Request(
                key,
                service == 0 ? OptionalLong.empty() : OptionalLong.of(service),
                qosClass == 0 ? OptionalLong.empty() : OptionalLong.of(qosClass));
    }

    /** Returns the answers that occurred. */
    private Set<Optional<Integer>> compare(Random random, int queries) throws IOException, InterruptedException {
        SubnetPolicy model = fabric.subnet().orElseThrow().policy().orElseThrow();
        List<Integer> keys = List.copyOf(model.keys());
        long[] services = {0, 0, 0, 0x1060001, 0x1060002, 0x1060CBC, 0x10648CA, 0x1000B, 0x1000D};
        Set<Optional<Integer>> answers = new HashSet<>();
        for (int i = 0; i < queries; i++) {
            int source = random.nextInt(HOSTS);
            int destination = (source + 1 + random.nextInt(HOSTS - 1)) % HOSTS;
            Policy.Request request = request(
                    keys.get(random.nextInt(keys.size())),
                    services[random.nextInt(services.length)],
                    random.nextBoolean() ? 0 : 7 + random.nextInt(5));
            Optional<Integer> answer = ask(source, destination, request);
            assertEquals(
                    Optional.of(model.level(request, source, destination))
                            .filter(any -> model.mayTalk(request.key(), source, destination)),
                    answer,
                    source + " to " + destination + " with " + request + " in " + model.policy());
            answers.add(answer);
        }
        return answers;
    }

    @Test
    void theTenantsGetTheLevelsThatTheModelStates() throws Throwable {
        String log = subnet.whileManaged(export(Files.readString(Checkout.example("tenants"))), () -> {
            assertEquals(Optional.of(1), ask(7, 0, request(0x30, 0x1060000 + 4420, 0)), "NVMe gets Storage");
            assertEquals(Optional.of(0), ask(7, 0, request(0x30, 0, 0)), "the rest gets Bulk");
            assertEquals(Optional.of(0), ask(0, 2, request(0x10, 0, 0)), "within a tenant");
            for (int key : List.of(0x10, 0x20, 0x30, Policy.DEFAULT_KEY)) {
                assertEquals(Optional.empty(), ask(0, 3, request(key, 0, 0)), "between tenants");
            }
            String group = subnet.tool("saquery MCMR --mgid ff12:401b:8030::ffff:ffff");
            assertTrue(group.matches("(?s).*mtu\\.+0x85\n.*rate\\.+0x90\n.*"), "exactly 4 KiB and 100 Gbps: " + group);
        });
        assertFalse(log.contains("PARSE") || log.contains("ERR AC"), log);
    }

    private static String someHosts(Random random) {
        return random.nextInt(5) == 0
                ? "hosts"
                : IntStream.range(0, HOSTS)
                        .filter(any -> random.nextBoolean())
                        .mapToObj(e -> "node[%d]:%d".formatted(e / 2, e % 2 + 1))
                        .toList()
                        .toString();
    }

    private static String randomPolicy(Random random, boolean withApplications) {
        UnaryOperator<String> perhaps = setting -> random.nextInt(5) < 2 ? setting + "  " : "";
        StringBuilder policy = new StringBuilder("policy OpenSm {\n");
        for (String head :
                List.of("Default {", "A { key = 1", "B { key = \"0x8102\"").subList(random.nextInt(2), 3)) {
            policy.append("partition %s  full = %s  limited = %s  level = %d }\n"
                    .formatted(head, someHosts(random), someHosts(random), random.nextInt(4)));
        }
        for (int i = 0; i < 6 && withApplications; i++) {
            policy.append("application R%d { level = L%d  ".formatted(i, random.nextInt(4)))
                    .append(perhaps.apply("port = " + (1 + random.nextInt(2))))
                    .append(perhaps.apply("service_id = \"0x1000a-0x1000c\""))
                    .append(perhaps.apply("qos_class = 7.." + (7 + random.nextInt(3))))
                    .append(perhaps.apply("partition = [Default, B]"))
                    .append(perhaps.apply("from = " + someHosts(random)))
                    .append(perhaps.apply("to = " + someHosts(random)))
                    .append("}\n");
        }
        return policy + "}\n";
    }

    static IntStream seeds() {
        return IntStream.range(0, Checkout.effort(1, 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void openSmAnswersAsARandomPolicySays(int seed) throws Throwable {
        Random random = new Random(seed);
        subnet.whileManaged(
                export(randomPolicy(random, seed % 4 != 3) + FABRIC.formatted(HOSTS / 2, 2)),
                () -> assertTrue(compare(random, 40).size() > 1));
    }

    @Test
    void anImportMeansWhatOpenSmMakesOfTheFiles() throws Throwable {
        Path partitions = Checkout.write(scratch.resolve("own-partitions.conf"), PolicyFilesTest.PARTITIONS);
        Path policy = Checkout.write(scratch.resolve("own-policy.conf"), PolicyFilesTest.POLICY);
        Path options = export(Cli.run("import", "opensm", partitions, "policy=" + policy)
                        .succeeded()
                        .out()
                + FABRIC.formatted(HOSTS, 1));
        Checkout.write(
                options,
                Files.readString(options)
                        .replace(" partitions.conf", " " + partitions)
                        .replace(" qos-policy.conf", " " + policy));
        subnet.whileManaged(
                options,
                () -> assertEquals(
                        5, compare(new Random(1), Checkout.effort(60, 300)).size(), "four levels, and no path"));
    }

    @Test
    void openSmRefusesExactlyTheFilesThatHeddleSaysItWould() throws IOException, InterruptedException {
        Checkout.requireStrictBuild();
        subnet.start("fabric F { standard = infiniband  topology = mesh(2) }");
        Path options = Checkout.write(
                scratch.resolve("opensm.conf"),
                "qos TRUE\npartition_config_file partitions.conf\nqos_policy_file qos-policy.conf\n");
        for (String row : Files.readAllLines(Checkout.RESOURCES.resolve("policy-mistakes.csv")).stream()
                .skip(1)
                .toList()) {
            String[] cells = row.split(" ?\\| ?", -1);
            Checkout.write(scratch.resolve("partitions.conf"), "Default=0x7fff : ALL=full;\n");
            Checkout.write(scratch.resolve("qos-policy.conf"), "qos-ulps\ndefault : 0\nend-qos-ulps\n");
            Checkout.write(scratch.resolve(cells[0] + ".conf"), PolicyFilesTest.text(cells[1]));
            subnet.route(options);
            String log = Files.readString(scratch.resolve("osm.log"));
            assertEquals(
                    cells[2].equals("bad-policy-file"),
                    log.matches("(?s).*(Partition configuration in error|ERR AC0[34]).*"),
                    row + "\n" + log);
        }
    }
}
