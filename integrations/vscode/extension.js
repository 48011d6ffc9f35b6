// Starts the language server that the package carries, and runs Heddle's commands in a terminal.
const path = require('node:path');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

const preview = require('./preview');

let client;

function java() {
  const home = vscode.workspace.getConfiguration('heddle').get('javaHome') || process.env.JAVA_HOME;
  return home ? path.join(home, 'bin', 'java') : 'java';
}

// No shell is involved, so the names of files and studies stay text.
async function execute(jar, command, uri, options = []) {
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.isUntitled || (document.isDirty && !(await document.save()))) {
    return vscode.window.showErrorMessage('Save the model first.');
  }
  const line = ['-XX:MaxRAMPercentage=75', '-Dheddle.screens=out,err', '-jar', jar, command, uri.fsPath, ...options];
  const execution = new vscode.ProcessExecution(java(), line, { cwd: path.dirname(uri.fsPath) });
  const name = `${command} ${path.basename(uri.fsPath)}`;
  const task = new vscode.Task({ type: 'process' }, vscode.TaskScope.Workspace, name, 'heddle', execution);
  task.presentationOptions = { clear: true, echo: false };
  return vscode.tasks.executeTask(task);
}

exports.activate = (context) => {
  const jar = context.asAbsolutePath('target/heddle.jar');
  const onActiveFile = (command) => () => execute(jar, command, vscode.window.activeTextEditor.document.uri);
  context.subscriptions.push(
    vscode.commands.registerCommand('heddle.runFile', onActiveFile('run')),
    vscode.commands.registerCommand('heddle.checkFile', onActiveFile('check')),
    vscode.commands.registerCommand('heddle.preview', () => preview.open(client)),
  );
  client = new LanguageClient('heddle', 'Heddle', { command: java(), args: ['-XX:+UseSerialGC', '-jar', jar, 'lsp'] }, {
    documentSelector: [{ language: 'fabric' }],
    synchronize: { fileEvents: vscode.workspace.createFileSystemWatcher('**/*.fabric') },
    // The server's only command is that of the Run lens.
    middleware: { executeCommand: (_, [uri, study]) => execute(jar, 'run', vscode.Uri.parse(uri), [`--study=${study}`]) },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
