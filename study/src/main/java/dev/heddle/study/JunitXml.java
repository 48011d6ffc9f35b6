package dev.heddle.study;

import dev.heddle.run.RunResult;
import dev.heddle.run.RunStatus;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results as JUnit XML: a suite for each study, and a case for each expectation of each run. */
public final class JunitXml {
    private final XMLStreamWriter xml;

    private record Case(String name, double seconds, Optional<String> failure) {}

    private JunitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static void write(List<StudyResults> studies, Writer out) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            JunitXml report = new JunitXml(xml);
            report.open("testsuites", "heddle");
            for (StudyResults study : studies) {
                report.suite(study.name(), study.runs().flatMap(JunitXml::cases).toList());
            }
            report.close();
            xml.flush();
            out.write('\n');
        } catch (XMLStreamException e) {
            throw new IOException("cannot write the results", e);
        }
    }

    /** A run without expectations, with a deadlock or with an unfinished job is a case of its own. */
    private static Stream<Case> cases(RunResult result) {
        String run = Stream.concat(
                        result.params().entrySet().stream().map(param -> param.getKey() + " = " + param.getValue()),
                        Stream.of("seed = " + result.seed()))
                .collect(Collectors.joining(", ", " [", "]"));
        List<RunResult.Verdict> verdicts = result.verdicts();
        List<Case> cases = new ArrayList<>();
        double seconds = result.seconds() / Math.max(1, verdicts.size());
        if (verdicts.isEmpty() || result.status() == RunStatus.DEADLOCK) {
            cases.add(new Case(
                    "runs without deadlock" + run,
                    seconds,
                    Optional.of(result.deadlock())
                            .filter(cycle -> !cycle.isEmpty())
                            .map(cycle -> "deadlock: " + String.join(", ", cycle))));
        }
        if (!result.unfinished().isEmpty()) {
            cases.add(new Case("jobs finish" + run, 0, Optional.of(String.join("; ", result.unfinished()))));
        }
        verdicts.forEach(verdict -> cases.add(new Case(
                "expect " + verdict.claim() + run,
                seconds,
                Optional.of(verdict.actual()).filter(any -> !verdict.passed()))));
        return cases.stream();
    }

    private void suite(String study, List<Case> cases) throws XMLStreamException {
        open("testsuite", study);
        attribute("tests", cases.size());
        attribute(
                "failures",
                cases.stream().filter(one -> one.failure().isPresent()).count());
        attribute("errors", 0);
        time(cases.stream().mapToDouble(Case::seconds).sum());
        for (Case one : cases) {
            open("testcase", one.name());
            attribute("classname", study);
            time(one.seconds());
            if (one.failure().isPresent()) {
                xml.writeEmptyElement("failure");
                attribute("message", one.failure().get());
            }
            xml.writeEndElement();
        }
        close();
    }

    private void open(String element, String name) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        attribute("name", name);
    }

    private void close() throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeEndElement();
    }

    private void time(double seconds) throws XMLStreamException {
        attribute("time", String.format(Locale.ROOT, "%.3f", seconds));
    }

    /** XML has no way to write control characters. */
    private void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, value.toString().replaceAll("[\\p{Cc}\\uFFFE\\uFFFF]", "?"));
    }
}
