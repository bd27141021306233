// drive-vscode.js FOLDER
// Opens FOLDER/project/solver.cu, and uses what the extension offers as a person
// would. Leaves screenshots in FOLDER.

const { spawn, execSync } = require("child_process");
const { chromium } = require("playwright-core");

const folder = process.argv[2];
const server = spawn("code-server", [
  "--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check",
  "--disable-workspace-trust", `--user-data-dir=${folder}/data`, `--extensions-dir=${folder}/extensions`,
], { detached: true, env: { ...process.env, EXTENSIONS_GALLERY: "{}" } });
process.on("exit", () => process.kill(-server.pid));

const listening = new Promise((resolve) =>
  server.stdout.on("data", (text) => {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(text);
    if (address) resolve(address[0]);
  }));

async function drive(page) {
  const warnings = (count) => page.locator("#status\\.problems", { hasText: new RegExp(`^\\s*0\\s+${count}\\b`) }).waitFor();
  const goToLine = async (line) => {
    await page.keyboard.press("Control+g");
    await page.keyboard.type(`${line}\n`);
  };
  await page.getByRole("treeitem", { name: "solver.cu" }).dblclick();
  await warnings(2);

  await goToLine("4:99");
  await page.keyboard.insertText("\ncudaDeviceSynchronize();");
  await warnings(3);

  await goToLine("3:5");
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget", { hasText: "Check with CUDA_CHECK" }).waitFor();
  await page.screenshot({ path: `${folder}/quick-fix.png` });
  await page.keyboard.press("Enter");
  await warnings(2);

  await page.locator("#status\\.problems").click();
  await page.locator(".markers-panel a", { hasText: "cuda-unchecked-call" }).first().click();
  await page.locator(".tab", { hasText: "cuda-unchecked-call.md" }).waitFor();
  await page.frameLocator("iframe.webview").frameLocator("#active-frame").getByText("What it does").waitFor();
  await page.screenshot({ path: `${folder}/page.png` });

  // VS Code drops the actions of a save if the cursor moves meanwhile.
  await page.locator(".tab", { hasText: "solver.cu" }).click();
  await page.locator(".view-line", { hasText: "nullptr" }).click();
  await page.locator("#status\\.editor\\.selection", { hasText: "Ln 4," }).waitFor();
  await page.keyboard.press("Control+s");
  await warnings(0);
  await page.locator(".tab.dirty").waitFor({ state: "detached" });
}

(async () => {
  const browser = await chromium.launch({
    executablePath: execSync("command -v chromium").toString().trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(120000);
  await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
  try {
    await page.goto(`${await listening}/?folder=${encodeURIComponent(`${folder}/project`)}`);
    await drive(page);
  } catch (error) {
    await page.screenshot({ path: `${folder}/failure.png` });
    console.error(error);
    process.exitCode = 1;
  }
  await browser.close();
  process.exit();
})();
