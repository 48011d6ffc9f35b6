// Edits a model in a running code-server as a user would, and prints what the page then shows.
// Usage: node drive.js CHROMIUM PORT MODEL SCREENSHOT
const path = require('node:path');
const { chromium } = require('playwright-core');

const [executablePath, port, model, screenshot] = process.argv.slice(2);

async function drive(page) {
  const show = async (label, selector, text) => {
    const found = page.locator(selector, { hasText: text });
    await found.first().waitFor();
    console.log(`${label}: ${(await found.allInnerTexts()).join(' ').replace(/\s+/g, ' ')}`);
  };
  const command = async (title) => {
    await page.keyboard.press('F1');
    await page.keyboard.type(title);
    await page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first().click();
  };
  await page.goto(`http://127.0.0.1:${port}/?${new URLSearchParams({ folder: path.dirname(model) })}`);
  await page.locator('.explorer-item', { hasText: path.basename(model) }).dblclick();
  await page.locator('.squiggly-error').waitFor({ state: 'attached' });
  await command('View: Focus Problems');
  await show('marker', '.marker-message');
  await page.locator('.view-line', { hasText: 'routing' }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('Control+ArrowLeft');
  await page.keyboard.press('Control+Space');
  await show('completion', '.suggest-widget .monaco-list-row .label-name');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Control+Space');
  await page.locator('.suggest-details').waitFor();
  await page.screenshot({ path: screenshot });
  await page.keyboard.press('Escape');
  await command('Heddle: Check');
  await show('check', '.xterm-rows', 'checked');
  await page.locator('.view-line', { hasText: 'buffer' }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('flits ');
  await page.keyboard.press('Escape');
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  await page.locator('.codelens-decoration a', { hasText: 'Run' }).click();
  await show('run', '.xterm-rows', 'latency');
  await page.locator('.view-line', { hasText: 'routing' }).click();
  await command('Heddle: Preview');
  const boxes = page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('[data-node]');
  await boxes.nth(15).click();
  await show('source', '#status\\.editor\\.selection', 'selected');
  await page.keyboard.insertText('topology = fat_tree(2, 3)');
  await boxes.nth(19).waitFor();
  console.log(`preview: ${await boxes.count()} boxes`);
  await page.screenshot({ path: screenshot.replace('.png', '-preview.png') });
}

(async () => {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
  page.setDefaultTimeout(45_000);
  try {
    await drive(page);
  } catch (failure) {
    console.log(failure);
    await page.screenshot({ path: screenshot });
  }
  await browser.close();
})();
