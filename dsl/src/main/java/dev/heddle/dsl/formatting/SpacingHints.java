package dev.heddle.dsl.formatting;

import dev.heddle.dsl.model.Argument;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.LinkEnd;
import dev.heddle.dsl.model.Model;
import dev.heddle.dsl.model.Node;
import dev.heddle.dsl.model.PairExpression;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.Setting;
import dev.heddle.dsl.model.Subscript;
import dev.heddle.dsl.model.Variable;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.xtext.EcoreUtil2;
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
                if (sign.getValue().equals(":")
                        && NodeModelUtils.findActualSemanticObjectFor(leaf) instanceof PairExpression pair
                        && isEndpoint(pair)) {
                    marks.prefixes.add(leaf.getTotalOffset());
                }
            }
        }
        file.getAllContents().forEachRemaining(element -> {
            if (!(element instanceof Model
                    || element instanceof Expression
                    || element instanceof Argument
                    || element instanceof Subscript
                    || element instanceof LinkEnd
                    || element instanceof Variable)) {
                marks.statements.add(NodeModelUtils.findActualNodeFor(element).getOffset());
            }
        });
        return marks;
    }

    /** Whether a pair is {@code node[3]:2}, and not a key with its weight. */
    private static boolean isEndpoint(PairExpression pair) {
        Setting setting = EcoreUtil2.getContainerOfType(pair, Setting.class);
        return pair.getKey() instanceof Reference key
                && !(key.getTarget() instanceof Param)
                && (!key.getSubscripts().isEmpty()
                        || key.getTarget() instanceof Node
                        || (setting != null && Set.of("from", "pattern").contains(setting.getKey())));
    }

    private void add(String ruleAndSign, int offset) {
        if (Set.of("Unary-", "LinkEnd:").contains(ruleAndSign)) {
            prefixes.add(offset);
        } else if (Set.of("Reference(", "Subscript[", "Node[", "RackBlock[").contains(ruleAndSign)) {
            suffixes.add(offset);
        }
    }
}
