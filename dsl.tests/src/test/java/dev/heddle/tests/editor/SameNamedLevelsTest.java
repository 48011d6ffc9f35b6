package dev.heddle.tests.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.LspClient;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.junit.jupiter.api.Test;

/** Navigation where two profiles each have a level of one name. */
class SameNamedLevelsTest extends EditorTest {
    private static final String MODEL = """
            qos First { lane Data = 0  level Bulk = 0 on Data }
            qos Second { lane Data = 0  level Bulk = 1 on Data }
            fabric Tree { standard = infiniband(EDR)  topology = fat_tree(arity = 2, levels = 2)  qos = Second }
            experiment Load on Tree { traffic All { load = 0.1  level = Bulk } }
            """;

    private String renamed(String marked) {
        open(marked);
        WorkspaceEdit edit = editor.texts()
                .rename(new RenameParams(editor.document(), editor.caret(), "Slow"))
                .join();
        return LspClient.apply(
                marked.replace("|", ""), edit.getChanges().get(editor.document().getUri()));
    }

    @Test
    void aTrafficsLevelIsThatOfItsFabricsQos() {
        String atUse = MODEL.replace("= Bulk", "= Bu|lk");
        open(atUse);
        assertEquals(
                1,
                editor.texts()
                        .definition(new DefinitionParams(editor.document(), editor.caret()))
                        .join()
                        .getLeft()
                        .get(0)
                        .getRange()
                        .getStart()
                        .getLine());
        String expected = MODEL.replace("= Bulk", "= Slow").replace("Bulk = 1", "Slow = 1");
        assertEquals(expected, renamed(atUse));
        assertEquals(expected, renamed(MODEL.replace("Bulk = 1", "Bu|lk = 1")));
        assertEquals(List.of("unused-qos"), findings(expected));
        assertEquals(MODEL.replace("Bulk = 0", "Slow = 0"), renamed(MODEL.replace("Bulk = 0", "Bu|lk = 0")));
    }

    @Test
    void aRenameIsRefusedWhereAParamDecidesWhichIsMeant() {
        for (String model : List.of(
                "param chosen = Second\n" + MODEL.replace("qos = Second", "qos = chosen"),
                "param chosen = Bulk\n" + MODEL.replace("level = Bulk", "level = chosen"))) {
            String refusal = assertThrows(
                            CompletionException.class, () -> renamed(model.replace("Bulk = 1", "Bu|lk = 1")))
                    .getMessage();
            assertTrue(refusal.contains("may mean this or another `Bulk`"), refusal);
        }
    }
}
