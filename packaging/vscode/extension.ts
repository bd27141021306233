// Starts `cuda-tidy lsp`, which does all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function restart(context: vscode.ExtensionContext, log: vscode.OutputChannel): Promise<void> {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("cuda-tidy");
  client = new LanguageClient(
    "cuda-tidy",
    {
      command: settings.get<string>("path") || context.asAbsolutePath("bin/cuda-tidy"),
      args: ["lsp", ...settings.get<string[]>("arguments", [])],
    },
    {
      documentSelector: ["cuda-cpp", "cpp", "c"].map((language) => ({ scheme: "file", language })),
      outputChannel: log,
    },
  );
  await client.start();
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("cuda-tidy");
  let latest = restart(context, log);
  // One at a time, also after a start that has failed and said so.
  const again = (): Promise<void> => (latest = latest.catch(() => {}).then(() => restart(context, log)));
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("cuda-tidy.restart", again),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cuda-tidy") && again()),
  );
  return latest.catch(() => {});
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}
