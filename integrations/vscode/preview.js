// A panel that draws the fabric at the caret, and leads from a box to the text that declares it.
const { randomUUID } = require('node:crypto');
const vscode = require('vscode');

const PAUSE_MILLIS = 300;

// The server has escaped all text in its SVG. While the model has errors, the last drawing stays, but pale.
const page = (nonce) => `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'">
<style nonce="${nonce}">
  svg { max-width: 100%; height: auto; }
  [data-node] { cursor: pointer; }
  .stale { opacity: 0.3; pointer-events: none; }
</style>
<p id="message"></p><div id="drawing"></div>
<script nonce="${nonce}">
  const editor = acquireVsCodeApi();
  const drawing = document.getElementById('drawing');
  addEventListener('message', ({ data }) => {
    document.getElementById('message').textContent = data.message;
    drawing.className = data.svg ? '' : 'stale';
    if (data.svg) drawing.innerHTML = data.svg;
  });
  drawing.onclick = ({ target }) => target.dataset.node && editor.postMessage({ node: Number(target.dataset.node) });
  editor.postMessage({});
</script>`;

exports.open = (client) => {
  let editor = vscode.window.activeTextEditor;
  let sources = [];
  let timer;
  let latest = 0;
  const panel = vscode.window.createWebviewPanel('heddle.preview', 'Fabric Preview',
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true }, { enableScripts: true });

  const draw = async () => {
    const number = ++latest;
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    const preview = await client.sendRequest('heddle/preview', place).catch(({ message }) => ({ message, sources: [] }));
    if (number === latest) {
      sources = preview.sources;
      panel.webview.postMessage({ svg: preview.svg, message: preview.message });
    }
  };
  const follow = (shown) => {
    if (shown?.document.languageId === 'fabric') {
      editor = shown;
      clearTimeout(timer);
      timer = setTimeout(draw, PAUSE_MILLIS);
    }
  };
  const reveal = (source) => {
    const { uri, range } = client.protocol2CodeConverter.asLocation(source);
    return vscode.window.showTextDocument(uri, { viewColumn: editor.viewColumn, selection: range });
  };
  const listeners = vscode.Disposable.from(
    panel.webview.onDidReceiveMessage(({ node }) => (sources[node] ? reveal(sources[node]) : draw())),
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => follow(textEditor)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => document === editor.document && follow(editor)),
  );
  panel.onDidDispose(() => {
    latest++;
    clearTimeout(timer);
    listeners.dispose();
  });
  panel.webview.html = page(randomUUID());
};
