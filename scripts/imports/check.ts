// The part of `npm run lint` that knows about folders: which may import which, and that none do so in a circle.
import { findCircles } from './findCircles.js';
import { checkFolderRule } from './folderRules.js';
import { listImports } from './listImports.js';

const imports = listImports('src');
const problems = [
  ...imports.flatMap((each) => checkFolderRule(each) ?? []),
  ...findCircles([...imports, ...listImports('models/source')]).map((circle) =>
    ['A circle of files or folders:', ...circle.map(({ from, to }) => `  ${from} imports ${to}`)].join('\n'),
  ),
];
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
