package dev.heddle.workload.traffic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.rule.Problem;
import dev.heddle.rule.Rule;
import dev.heddle.run.RunOutcome;
import dev.heddle.run.RunStatus;
import dev.heddle.value.WholeNumbers;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    private static final String FABRIC = Models.wired(2, 4, Models.ring(2), "");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,source,destination,size\n0,0,1,4\n7,2,3,2\n",
                "Time, Source, Destination, Size\r\n\r\n0,\t0, 1, 4\r\n,,,\r\n7,2,3,2",
                "size,destination,source,time\n2,3,2,7\n4,1,0,0",
                "# запись\n\"0\",\"h[0]\",\"h[1]\",\"4\",\n7.0,2.0,3,2\n",
                "time;source;destination;size\n0;0;1;4\n7;2;3;2\n",
                "```csv\n0,0,1,4\n7,2,3,2\n```",
                "sep=;\n0,0;0,0;1,0;4,0\n7,0;2,0;3,0;2,0\n",
                "\"time\"\t\"src\"\t\"dst\"\t\"size\"\r0\t0\t1\t4\r\t\t\t\r7\t2\t3\t2\r",
                "  0   0 h[1]   4\n  7   2 h[3]   2\n",
                "# size,source,destination,time\n4,0,1,0\n2,2,3,7\n",
                "# size,source,destination,time\n4.0e+00 0.0e+00 1.0e+00 0.0e+00\n2.0e+00 2.0e+00 3.0e+00 0.7e+01\n",
                "# size,source,destination,time\ntime (cycles),source,destination,size_flits\n0,0,1,4\n7,2,3,2\n",
                "# the time source destination size\n0,0,1,4\n7,2,3,2\n",
                ",time,source,destination,size\n0,0,0,1,4\n1,7,2,3,2\n",
                "Packets of 12 May 2026,,,\n2026-05-12\n\nTime,Source,Destination,Size\n0,0,1,4\n7,2,3,2\n",
                "note,time,source,destination,size,tag\n\"a, \"\"b\"\"\nc\",0,0,1,4,x\n,7,2,3,2\n"
            })
    void waysOfSavingATraceGiveTheSameResult(String rows) {
        assertEquals(
                Models.run(FABRIC, "", Models.trace("0,0,1,4\n7,2,3,2"))
                        .metrics()
                        .all(),
                Models.run(FABRIC, "", Models.trace(rows)).metrics().all());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            0,0,1,4/5,0,9,1   | line 2: the destination `9` is no host
            0,0,1,4///5,0,1,0 | line 4: the size must be a whole number
            0,0,1,4/0;0;1;4   | line 2: expected 4 fields, found 1
            0,0,1/0,0,1,4     | line 1: expected 4 fields, found 3
            0,0,1,4,9         | line 1: expected 4 fields, found 5
            time (us),source,destination,size/0,0,1,4 | with no column `time`
            time,source,src,destination,size/0,0,0,1,4 | more than one column `source`
            a,b,c,d/0,0,1,4   | line 1: the header is a,b,c,d
            time,source,destination,size | holds no packets
            1e999999999,0,1,4 | line 1: the time must be a whole number
            0.5,0,1,4         | line 1: the time must be a whole number
            1.000,0,1,4       | line 1: the time must be a whole number
            0,0,1,4/#NUM!,0,1,4 | line 2: the time must be a whole number
            t,src,dst,len     | line 1: the header is t,src,dst,len
            0,0,1,"4          | a quoted field is not closed
            /                 | holds no packets
            """)
    void aBadRowIsRefusedWithItsLine(String rows, String message) {
        List<Problem> problems = Models.problems(FABRIC, "", Models.trace(rows.replace('/', '\n')));
        assertEquals(
                List.of(Rule.BAD_TRACE), problems.stream().map(Problem::rule).toList());
        assertTrue(problems.get(0).message().contains(message), problems.toString());
    }

    @Test
    void aTraceAloneRunsUntilItsLastPacketHasArrived() {
        RunOutcome outcome = Models.run(FABRIC, "", Models.trace("0,0,1,8\n".repeat(500) + "500000000,1,0,1"));
        assertEquals(RunStatus.OK, outcome.status());
        assertEquals(501, Models.metric(outcome, "packets.delivered"));
    }

    @Test
    void everyBadRowIsNamed() {
        String hint = Models.problems(FABRIC, "", Models.trace("0,0,9,1\n0,0,1,1\n" + "x,0,1,1\n".repeat(3)))
                .get(0)
                .hint();
        assertTrue(hint.endsWith("4 rows cannot be read, on lines 1 and 3 to 5"), hint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            Run 7/0,0,1,4                              | the title on line 1 is left out
            time,source,destination,size,tag/0,0,1,4,x | the column `tag` is left out
            /# len,src,dst,t/4,0,1,1                   | the comment on line 2 looks like a header
            """)
    void whatIsLeftOutGetsAWarning(String rows, String message) {
        List<Problem> problems = Models.problems(FABRIC, "", Models.trace(rows.replace('/', '\n')));
        assertEquals(
                List.of(Rule.IMPORT_CAVEAT),
                problems.stream().map(Problem::rule).toList());
        assertTrue(problems.get(0).message().contains(message), problems.toString());
    }

    @Test
    void theRowsOfASourceGoByTimeAndThenByTheirOrder() {
        Function<String, Double> latency =
                rows -> Models.metric(Models.run(FABRIC, "", Models.trace(rows)), "latency.mean");
        assertEquals(latency.apply("0,0,1,8\n0,0,1,1\n90,0,1,2"), latency.apply("90,0,1,2\n0,0,1,8\n0,0,1,1"));
        assertTrue(latency.apply("90,0,1,2\n0,0,1,1\n0,0,1,8") < latency.apply("90,0,1,2\n0,0,1,8\n0,0,1,1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            1 200 | 1200
            1,200,000 | 1200000
            1.2E3 | 1200
            0.000 | 0
            1,200 | -1
            12.5  | -1
            """)
    void aNumberIsReadUnlessItIsAmbiguous(String text, long number) {
        assertEquals(number, WholeNumbers.parse(text));
    }
}
