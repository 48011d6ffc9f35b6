package dev.heddle.dsl.validation;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.plan.Planner;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.eclipse.xtext.validation.CheckType;
import org.eclipse.xtext.validation.IResourceValidator;
import org.eclipse.xtext.validation.Issue;

/** Gives Xtext's clients the diagnostics of {@code heddle check}, so that an editor and CI cannot disagree. */
public class HeddleResourceValidator implements IResourceValidator {
    @Override
    public List<Issue> validate(Resource resource, CheckMode mode, CancelIndicator cancelled) {
        ModelAnalysis analysis = new ModelAnalyzer(resource, Map.of(), new Planner())
                .analyze(study -> cancelled == null || !cancelled.isCanceled());
        return analysis.shownIn(resource).stream()
                .map(diagnostic -> issue(diagnostic, resource))
                .toList();
    }

    private static Issue issue(Diagnostic diagnostic, Resource resource) {
        SourceLocation place = diagnostic.place();
        Issue.IssueImpl issue = new Issue.IssueImpl();
        issue.setCode(diagnostic.rule().toString());
        issue.setType(CheckType.FAST);
        issue.setSeverity(
                diagnostic.isError()
                        ? org.eclipse.xtext.diagnostics.Severity.ERROR
                        : org.eclipse.xtext.diagnostics.Severity.WARNING);
        issue.setMessage(diagnostic.fullMessage());
        issue.setUriToProblem(resource.getURI());
        issue.setOffset(place.offset());
        issue.setLength(place.length());
        issue.setLineNumber(place.line());
        issue.setColumn(place.column());
        issue.setLineNumberEnd(place.end().line());
        issue.setColumnEnd(place.end().column());
        return issue;
    }
}
