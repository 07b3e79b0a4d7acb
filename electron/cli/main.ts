import { fileFault } from './file-faults.ts';
import { tell } from './output.ts';
import { runProgram } from './program.ts';

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  tell(fileFault('write', 'standard output', error).message);
  process.exit(1);
});

// Not awaited: lazy chunks import from this module, and would wait for it for ever.
void runProgram(process.argv.slice(2));
