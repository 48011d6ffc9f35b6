package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleDumps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is missing from forwarding tables, and why. */
class TableDumpTest {
    private static final String TABLES = SampleDumps.Tables.IBROUTE.routing(7, 1);

    @TempDir
    private Path scratch;

    private Cli check(String tables, UnaryOperator<String> edit) throws IOException {
        Checkout.write(scratch.resolve("tables.dump"), tables);
        Path model = SampleDumps.routedModel(scratch);
        return Cli.run("check", Checkout.write(model, edit.apply(Files.readString(model))));
    }

    @Test
    void theTopLidThatDumpFtsOmitsIsNamedAsTheCause() throws IOException {
        String tables = TABLES.replace("0x0-0x4]", "0x0-0x40]").replaceAll("0x0004 .*\n", "");
        Cli outcome = check(tables, model -> model.replace("lid = 4", "lid = 64"));
        outcome.failedWith(1, "no route to beta, since dump_fts and ibroute omit the highest LID, here 64");
        outcome.failedWith(1, "opensm-lfts.dump");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"link left_01:2 -- gw", "switch edge { guid = \"0x30\" } link edge -- gw link edge -- left_01:2"
            })
    void aRouterThatNoTableListsDoesNotStopTheModel(String links) throws IOException {
        Cli outcome = check(
                TABLES + "dump_ucast_routes: Switch 0x30\n0x0003 : 002\n0x0004 : 002\n",
                model -> model.replace("link right_2:1", "host gw " + links + " link right_2:1"));
        outcome.failedWith(0, "warning[missing-route]: no table in tables.dump has a route to gw");
        assertEquals(1, Cli.metric(Cli.runs(scratch.resolve("routed.fabric")).get(0), "packets.delivered"));
    }

    @Test
    void everyFailingSwitchAndHostIsNamed() throws IOException {
        check(TABLES.replace(" 007 ", " 005 "), model -> model)
                .failedWith(1, "routes fail at left_01 and right_2, for every host");
        Cli unknown = check(TABLES.replace("guid 0x0000000000000020", "guid 0x0000000000000021"), model -> model);
        unknown.failedWith(1, "there is no table for right_2");
        unknown.failedWith(1, "no switch of this fabric has the GUID 0x0000000000000021");
    }

    @Test
    void everyBadRowIsNamed() throws IOException {
        check(TABLES.replace(" 007 ", " x "), model -> model).failedWith(1, "faults on lines 5 and 9");
    }

    @Test
    void trafficToAHostThatNoTableListsIsRefused() throws IOException {
        check(TABLES.replaceAll("0x0004 .*\n", ""), model -> model).failedWith(1, "this traffic goes to beta");
    }
}
