package dev.heddle.eclipse;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.ide.Completion;
import dev.heddle.dsl.ide.Proposal;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.CompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.jspecify.annotations.Nullable;

/** Content assist. Eclipse leaves it to the processor to drop what does not start with the letters typed. */
public final class ContentAssist implements IContentAssistProcessor {
    @Override
    public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
        return EditorBuffers.edited(viewer.getDocument()).map(edited -> Completion.at(edited, offset)).stream()
                .flatMap(completion -> completion.proposals().stream()
                        .filter(proposal -> proposal.label()
                                .regionMatches(
                                        true,
                                        0,
                                        completion.replaced().text(),
                                        0,
                                        completion.replaced().length()))
                        .map(proposal -> insertion(proposal, completion.replaced())))
                .toArray(ICompletionProposal[]::new);
    }

    private static ICompletionProposal insertion(Proposal proposal, SourceLocation replaced) {
        String text =
                proposal.plainText().replace("\n", "\n" + replaced.lineText().replaceFirst("\\S.*", ""));
        return new CompletionProposal(
                text,
                replaced.offset(),
                replaced.length(),
                text.length(),
                null,
                proposal.label(),
                null,
                EditorBuffers.plain(proposal.explanation()));
    }

    @Override
    public IContextInformation[] computeContextInformation(ITextViewer viewer, int offset) {
        return new IContextInformation[0];
    }

    @Override
    public char[] getCompletionProposalAutoActivationCharacters() {
        return new char[0];
    }

    @Override
    public char[] getContextInformationAutoActivationCharacters() {
        return new char[0];
    }

    @Override
    public @Nullable String getErrorMessage() {
        return null;
    }

    @Override
    public @Nullable IContextInformationValidator getContextInformationValidator() {
        return null;
    }
}
