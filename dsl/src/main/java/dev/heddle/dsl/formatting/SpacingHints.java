package dev.heddle.dsl.formatting;

import dev.heddle.dsl.model.Argument;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.LinkEnd;
import dev.heddle.dsl.model.Model;
import dev.heddle.dsl.model.Variable;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;

/**
 * What only a parse can tell of tokens, by their offsets.
 *
 * @param statements those that begin one
 * @param prefixes those that cling to the next: a negation's sign, a port's colon
 * @param suffixes those that cling to the last: the bracket of a call, an index or an array's size
 */
record SpacingHints(Set<Integer> statements, Set<Integer> prefixes, Set<Integer> suffixes) {
    static SpacingHints of(XtextResource file) {
        SpacingHints marks = new SpacingHints(new HashSet<>(), new HashSet<>(), new HashSet<>());
        for (ILeafNode leaf : file.getParseResult().getRootNode().getLeafNodes()) {
            if (!leaf.isHidden() && leaf.getGrammarElement() instanceof org.eclipse.xtext.Keyword sign) {
                marks.add(GrammarUtil.containingRule(sign).getName() + sign.getValue(), leaf.getTotalOffset());
            }
        }
        file.getAllContents().forEachRemaining(element -> {
            if (!(element instanceof Model
                    || element instanceof Expression
                    || element instanceof Argument
                    || element instanceof LinkEnd
                    || element instanceof Variable)) {
                marks.statements.add(NodeModelUtils.findActualNodeFor(element).getOffset());
            }
        });
        return marks;
    }

    private void add(String ruleAndSign, int offset) {
        if (Set.of("Unary-", "LinkEnd:").contains(ruleAndSign)) {
            prefixes.add(offset);
        } else if (Set.of("Reference(", "Reference[", "Node[").contains(ruleAndSign)) {
            suffixes.add(offset);
        }
    }
}
