package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleStudies;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Slurm of one node, in a network namespace of its own. Its arrays hold at most two tasks. */
@Timeout(300)
class SlurmTest {
    private static final String DAEMONS = """
        hostname localhost && ip link set lo up && ip addr add 127.0.0.2/8 dev lo || exit
        head -c 128 /dev/urandom >munge.key && chmod 600 munge.key
        munged -F -f --key-file=munge.key --socket="$PWD/munge.socket" --pid-file=munge.pid --seed-file=munge.seed &
        until [ -S munge.socket ]; do sleep 0.1; done
        slurmctld -D &
        slurmd -D &
        wait
        """;
    private static final String CONFIGURATION = """
        ClusterName=heddle
        SlurmctldHost=localhost(127.0.0.1)
        CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
        SlurmUser=root
        AuthInfo=socket=%1$s/munge.socket
        StateSaveLocation=%1$s/state
        SlurmdSpoolDir=%1$s/spool
        SlurmctldPidFile=%1$s/slurmctld.pid
        SlurmdPidFile=%1$s/slurmd.pid
        ProctrackType=proctrack/linuxproc
        TaskPlugin=task/none
        SelectType=select/cons_tres
        SelectTypeParameters=CR_CPU
        SlurmdParameters=config_overrides
        SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
        MaxArraySize=2
        MaxJobCount=100
        NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
        PartitionName=usual Nodes=localhost Default=YES
        PartitionName=closed Nodes=localhost State=DOWN
        PartitionName=brief Nodes=localhost MaxTime=5
        """;

    @TempDir
    private static Path home;

    private static Optional<Process> daemons = Optional.empty();

    @TempDir
    private Path scratch;

    @BeforeAll
    static void startSlurm() throws Exception {
        Checkout.requireStrictBuild();
        Stream.of("slurmctld", "slurmd", "munged", "sbatch", "ip", "unshare", "nsenter")
                .forEach(Checkout::program);
        Checkout.write(home.resolve("slurm.conf"), CONFIGURATION.formatted(home));
        daemons = Optional.of(shell(home)
                .prepare("unshare", "-nu", "sh", "-c", DAEMONS)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile())
                .start());
        SampleStudies.await(
                daemons.get(),
                () -> Files.exists(home.resolve("slurmd.pid"))
                        && slurm("sinfo", "-h", "-o", "%T").contains("idle"));
    }

    @AfterAll
    static void stopSlurm() {
        daemons.ifPresent(script -> {
            script.descendants().forEach(ProcessHandle::destroyForcibly);
            script.onExit().join();
        });
    }

    private static Shell shell(Path folder) {
        return new Shell(folder, Map.of("SLURM_CONF", home.resolve("slurm.conf").toString()));
    }

    private static Object[] onCluster(Stream<Object> command) {
        return Stream.concat(
                        Stream.of(
                                "nsenter",
                                "-n",
                                "-u",
                                "-t",
                                daemons.orElseThrow().pid()),
                        command)
                .toArray();
    }

    private static String slurm(Object... command) throws IOException, InterruptedException {
        return shell(home).run(onCluster(Stream.of(command))).out().strip();
    }

    private static Object[] heddle(Path out, Object... options) {
        return onCluster(Stream.concat(
                Stream.of(Checkout.LAUNCHER, "run", "curve.fabric", "--executor", "slurm", "--out", out),
                Stream.of(options)));
    }

    private Process start(Object... command) throws IOException {
        return shell(scratch)
                .prepare(command)
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("said").toFile())
                .start();
    }

    @Test
    void resultsAreTheLocalOnesThoughATaskIsKilledAndTheStudyExceedsAnArray() throws Exception {
        Cli.run("run", SampleStudies.curve(scratch, 1, 2000), "--out", scratch.resolve("local"))
                .succeeded();
        Path out = scratch.resolve("a 100%j 'b' $(touch x) `touch x`");
        Process process = start(heddle(out, "--runs-per-task", 2));
        List<String> running = new ArrayList<>();
        SampleStudies.await(
                process,
                () -> running.addAll(slurm("squeue", "-h", "-t", "RUNNING", "-o", "%i")
                        .lines()
                        .toList()));
        String victim = running.get(0);
        slurm("scancel", victim);
        int status = process.waitFor();
        String said = Files.readString(scratch.resolve("said"));
        assertEquals(0, status, said);
        assertTrue(said.contains("task " + victim + " did not finish Curve-"), said);
        assertTrue(said.contains("10 runs: 100%"), said);
        SampleStudies.assertSame(scratch.resolve("local"), out);
        assertTrue(Checkout.list(out.resolve("slurm"), ".log").size() >= 5);
        assertFalse(Files.readString(out.resolve("slurm/task.sh")).contains("touch"));
        assertFalse(Files.exists(scratch.resolve("x")));
    }

    @Test
    void aDetachedStudyCarriesItsOptionsAndIsCollectedLater() throws IOException, InterruptedException {
        Cli.run("run", SampleStudies.curve(scratch, 1, 300), "--out", scratch.resolve("local"))
                .succeeded();
        Path out = scratch.resolve("out");
        Object[] detached = heddle(
                out, "--detach", "--partition", "closed", "--time", "7:00", "--mem", "900M", "--runs-per-task", 10);
        shell(scratch).run(detached).failedWith(0, "submitted 10 runs");
        shell(scratch).run(detached).failedWith(0, "still at work");
        assertEquals("closed 7:00 900M", slurm("squeue", "-h", "-o", "%P %l %m"));
        slurm("scontrol", "update", "JobId=" + slurm("squeue", "-h", "-o", "%A"), "Partition=usual");
        shell(scratch).run(heddle(out)).succeeded();
        assertEquals(1, Checkout.list(out.resolve("slurm"), ".log").size());
        SampleStudies.assertSame(scratch.resolve("local"), out);
    }

    @Test
    void anInterruptCancelsTheJobs() throws Exception {
        SampleStudies.curve(scratch, 1, 300);
        Process process = start(Stream.concat(
                        Stream.of("env", "--default-signal=INT"),
                        Stream.of(heddle(scratch.resolve("out"), "--partition", "closed")))
                .toArray());
        SampleStudies.await(process, () -> !slurm("squeue", "-h").isEmpty());
        new Shell(scratch).run("sh", "-c", "kill -INT " + process.pid()).succeeded();
        assertEquals(130, process.waitFor());
        assertEquals("", slurm("squeue", "-h"));
    }

    @Test
    void whatSlurmRefusesAndWhatKeepsFailingIsReported() throws IOException, InterruptedException {
        Path model = SampleStudies.curve(scratch, 1, 300);
        Path out = scratch.resolve("out");
        shell(scratch).run(heddle(out, "--partition", "no; such")).failedWith(2, "invalid partition");
        Cli broken = new Shell(
                        scratch,
                        Map.of(
                                "SLURM_CONF",
                                home.resolve("slurm.conf").toString(),
                                "SBATCH_EXPORT",
                                "ALL,JAVA_HOME=/nowhere"))
                .run(heddle(out, "--runs-per-task", 10));
        broken.failedWith(2, "10 of the runs failed");
        assertEquals(
                2,
                broken.err()
                        .lines()
                        .filter(line -> line.contains("/nowhere/bin/java: not found"))
                        .count(),
                broken.err());
        Cli.run("run", model, "--detach").failedWith(2, "add --executor slurm");
        Cli.run("run", model, "--executor", "slurm").failedWith(2, "needs --out");
    }

    @Test
    void aJobThatCannotStartSaysWhyAndIsSeenAndCancelledThroughTheUsersFilters() throws Exception {
        SampleStudies.curve(scratch, 1, 300);
        Process process = start(Stream.concat(
                        Stream.of(
                                "env",
                                "--default-signal=INT",
                                "SQUEUE_STATES=RUNNING",
                                "SQUEUE_PARTITION=usual",
                                "SCANCEL_STATE=RUNNING"),
                        Stream.of(heddle(
                                scratch.resolve("out"),
                                "--partition",
                                "brief",
                                "--time",
                                "10:00",
                                "--runs-per-task",
                                10)))
                .toArray());
        SampleStudies.await(
                process, () -> Files.readString(scratch.resolve("said")).contains("PartitionTimeLimit"));
        new Shell(scratch).run("sh", "-c", "kill -INT " + process.pid()).succeeded();
        assertEquals(130, process.waitFor());
        String said = Files.readString(scratch.resolve("said"));
        assertTrue(said.contains("give a shorter --time"), said);
        assertEquals(1, said.lines().filter(line -> line.contains("submitted")).count(), said);
        assertEquals("", slurm("squeue", "-h"));
    }

    @Test
    void moreTasksThanTheClusterHoldsAreRefusedBeforeAnyIsSubmitted() throws IOException, InterruptedException {
        Checkout.write(
                scratch.resolve("curve.fabric"),
                "param n = 1\nfabric F { topology = mesh(2) }\nexperiment E on F { sweep n = 1..101 traffic T { load = n / 1000 } }");
        shell(scratch)
                .run(heddle(scratch.resolve("out"), "--runs-per-task", 1))
                .failedWith(2, "at most 100 jobs (MaxJobCount); each of the study's 101 tasks counts as a job");
        assertEquals("", slurm("squeue", "-h"));
    }

    /** A limit for each user needs Slurm's accounting database, so a script answers in place of sbatch. */
    @Test
    void aLimitOnAUsersJobsNamesTheOptionThatHelps() throws IOException, InterruptedException {
        SampleStudies.curve(scratch, 1, 300);
        Path sbatch = Checkout.write(
                scratch.resolve("bin/sbatch"),
                "#!/bin/sh\necho 'sbatch: error: QOSMaxSubmitJobPerUserLimit'\nexit 1\n");
        assertTrue(sbatch.toFile().setExecutable(true));
        shell(scratch)
                .run(Stream.concat(
                                Stream.of("env", "PATH=" + sbatch.getParent() + ":" + System.getenv("PATH")),
                                Stream.of(heddle(scratch.resolve("out"))))
                        .toArray())
                .failedWith(
                        2,
                        "QOSMaxSubmitJobPerUserLimit; each of the study's 10 tasks counts as a job, so raise --runs-per-task above 1");
    }
}
