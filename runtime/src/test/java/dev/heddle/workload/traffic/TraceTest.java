package dev.heddle.workload.traffic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.rule.Problem;
import dev.heddle.rule.Rule;
import dev.heddle.run.RunOutcome;
import dev.heddle.run.RunStatus;
import java.util.List;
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
                "# запись\n\"0\",\"h[0]\",\"h[1]\",\"4\",\n7.0,2.0,3,2\n"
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
            0;0;1;4           | line 1: expected 4 fields, found 1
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
}
