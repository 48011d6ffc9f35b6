package dev.heddle.workload.job.goal;

import dev.heddle.topology.Network;
import dev.heddle.workload.job.goal.GoalSchedule.Kind;
import dev.heddle.workload.job.goal.GoalSchedule.Operation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads the text that LogGOPSim's {@code txt2bin} does. Beyond that it takes indentation, comments at the end of a line,
 * keywords in any letter case, and the options of an operation in any order.
 */
final class GoalReader {
    private static final long MAX_SIZE = 1L << 40;
    private static final long MAX_CALC = 1_000_000_000_000L;
    private static final long MAX_TAG = 0xFFFF_FFFFL;
    private static final int MAX_UNIT = 255;
    private static final String LINES =
            "a line is `send 8b to 1`, `recv 8b from 0` or `calc 500`, with or without a `label:`, or `a requires b`";

    private final GoalTokens tokens;
    private final int ranks;
    private final GoalSchedule.Builder schedule;

    /** Of the present rank. */
    private Map<String, Integer> labels = new HashMap<>();

    private GoalReader(GoalTokens tokens) {
        this.tokens = tokens;
        tokens.expect("num_ranks", "a GOAL file in the text format begins like `num_ranks 2`");
        ranks = (int) tokens.number("the number of ranks", 1, Network.MAX_NODES);
        schedule = new GoalSchedule.Builder(ranks);
    }

    static GoalSchedule read(GoalTokens tokens) {
        return new GoalReader(tokens).readRanks();
    }

    private GoalSchedule readRanks() {
        BitSet seen = new BitSet();
        while (!tokens.peek().isEmpty()) {
            int line = tokens.line();
            tokens.expect("rank", "each rank's operations stand in a block such as `rank 0 { ... }`");
            int rank = (int) tokens.number("a rank", 0, ranks - 1);
            if (seen.get(rank)) {
                throw tokens.reject(line, "rank " + rank + " has a block already", "");
            }
            seen.set(rank);
            labels = new HashMap<>();
            tokens.expect("{", "");
            while (!tokens.accept("}")) {
                readLine(rank);
            }
        }
        if (seen.cardinality() < ranks) {
            throw tokens.reject(
                    tokens.line(),
                    "the file ends without a block for rank " + seen.nextClearBit(0),
                    "it may have been cut short; a rank with nothing to do has an empty block");
        }
        return schedule.build();
    }

    private void readLine(int rank) {
        int line = tokens.line();
        String first = name("an operation, a label or `}`");
        if (tokens.accept(":")) {
            int operation = readOperation(name("an operation"), rank, line);
            if (labels.put(first, operation) != null) {
                throw tokens.reject(
                        line, "rank %d has a label `%s` already".formatted(rank, GoalTokens.shortened(first)), "");
            }
        } else if (tokens.accept("requires")) {
            schedule.addDependency(labelled(first, line), labelled(name("a label"), line), true);
        } else if (tokens.accept("irequires")) {
            schedule.addDependency(labelled(first, line), labelled(name("a label"), line), false);
        } else {
            readOperation(first, rank, line);
        }
        if (tokens.continuesLine() && !tokens.peek().equals("}")) {
            throw tokens.unexpected(
                    "the end of the line", "numbers are whole, and the options are `tag`, `cpu` and `nic`");
        }
    }

    private String name(String wanted) {
        if (tokens.peek().isEmpty()
                || !Character.isLetter(tokens.peek().charAt(0))
                || !GoalTokens.isInName(tokens.peek().charAt(0))) {
            throw tokens.unexpected(wanted, LINES);
        }
        return tokens.take();
    }

    private int labelled(String label, int line) {
        Integer operation = labels.get(label);
        if (operation == null) {
            throw tokens.reject(
                    line,
                    "there is no label `" + GoalTokens.shortened(label) + "`",
                    "a label belongs to one rank, and is defined before it is used");
        }
        return operation;
    }

    private int readOperation(String word, int rank, int line) {
        Kind kind = switch (word.toLowerCase(Locale.ROOT)) {
            case "send" -> Kind.SEND;
            case "recv" -> Kind.RECV;
            case "calc" -> Kind.CALC;
            default -> throw tokens.reject(line, "there is no operation `" + GoalTokens.shortened(word) + "`", LINES);
        };
        if (kind == Kind.CALC) {
            long time = tokens.number("a time", 0, MAX_CALC);
            return schedule.add(new Operation(kind, rank, time, 0, 0, (int) options(List.of("cpu"))[0], 0, line));
        }
        long size = tokens.number("a size", 0, MAX_SIZE);
        tokens.expect("b", "a size is a whole number of bytes, such as `4096b`");
        tokens.expect(kind == Kind.SEND ? "to" : "from", "");
        int peer = (int) tokens.number("a rank", kind == Kind.SEND ? 0 : GoalSchedule.ANY, ranks - 1);
        long[] options = options(List.of("tag", "cpu", "nic"));
        return schedule.add(
                new Operation(kind, rank, size, peer, options[0], (int) options[1], (int) options[2], line));
    }

    /** Each at most once, and 0 if left out. */
    private long[] options(List<String> names) {
        long[] values = new long[names.size()];
        boolean[] given = new boolean[names.size()];
        while (tokens.continuesLine()) {
            int option = names.indexOf(tokens.peek().toLowerCase(Locale.ROOT));
            if (option < 0) {
                break;
            }
            if (given[option]) {
                throw tokens.reject(tokens.line(), "`" + names.get(option) + "` is given twice", "");
            }
            given[option] = true;
            values[option] = tokens.take().equalsIgnoreCase("tag")
                    ? tokens.number("a tag", GoalSchedule.ANY, MAX_TAG)
                    : tokens.number("the number of a cpu or nic", 0, MAX_UNIT);
        }
        return values;
    }
}
