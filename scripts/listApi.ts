// Writes the listing of the public API from the built declarations. With --check, fails if it is stale.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';

const FOLDER = resolve('.scratch/api');
const isCheck = process.argv.includes('--check');

/** One namespace an entry, so that a type which several of them reach is listed once. */
function gatherEntries(): string {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  return Object.entries<{ default?: string }>(exports)
    .filter(([, target]) => target.default)
    .map(([path, target]) => {
      const name = path === '.' ? 'main' : posix.basename(path);
      return `import * as ${name} from '${posix.join('../..', target.default!)}';\nexport { ${name} };\n`;
    })
    .join('');
}

mkdirSync(FOLDER, { recursive: true });
mkdirSync('api', { recursive: true });
const entry = resolve(FOLDER, 'entries.d.ts');
writeFileSync(entry, gatherEntries());
const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: [], skipLibCheck: true };
const silent = { logLevel: ExtractorLogLevel.None, addToApiReportFile: false };
const config = ExtractorConfig.prepare({
  configObjectFullPath: undefined,
  packageJsonFullPath: resolve('package.json'),
  configObject: {
    projectFolder: resolve('.'),
    mainEntryPointFilePath: entry,
    newlineKind: 'lf',
    compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
    apiReport: {
      enabled: true,
      reportFileName: 'three-animator',
      reportFolder: resolve('api'),
      reportTempFolder: FOLDER,
      includeForgottenExports: true,
    },
    messages: { extractorMessageReporting: { default: silent }, tsdocMessageReporting: { default: silent } },
  },
});
const { succeeded, apiReportChanged } = Extractor.invoke(config, {
  localBuild: !isCheck,
  printApiReportDiff: isCheck,
});
rmSync(FOLDER, { recursive: true });
if (isCheck && apiReportChanged) console.error('The API listing is stale. Run `npm run api` and commit it.');
process.exitCode = succeeded ? 0 : 1;
