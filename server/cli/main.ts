// Declares the subcommands. Each one's module is imported lazily, when it runs.
import { fileURLToPath } from 'node:url';
import { Option, type Command } from 'commander';
import { createRootCommand, type ServeFlags, addStorageFlags, type StorageFlags } from './flags.ts';
import { createIntegerParser, addSetupFlags } from './setup-flags.ts';
import type { TraceFlags } from './trace.ts';
import type { WorksheetFlags } from './worksheet.ts';

const MAX_VARIANTS = 2000;

const rootCommand = createRootCommand().enablePositionalOptions().helpCommand(true);
rootCommand.action(async (flags: ServeFlags) => {
  const [unknownCommand] = rootCommand.args;
  if (unknownCommand) rootCommand.error(`There is no command “${unknownCommand}”. Use --help to list the commands.`);
  const [{ runServeCommand }, { createStaticSite }] = await Promise.all([
    import('./serve.ts'),
    import('../http/static-site.ts'),
  ]);
  await runServeCommand(flags, createStaticSite(fileURLToPath(new URL('pages', import.meta.url))));
});

addSetupFlags(rootCommand.command('trace').description('print the table of a training run, in exact arithmetic'))
  .addOption(
    new Option('--format <format>', 'the output format')
      .choices(['table', 'csv', 'json', 'markdown', 'latex'])
      .default('table'),
  )
  .option('--summary', 'print only the summary')
  .action(async (file: string | undefined, flags: TraceFlags) => {
    await (await import('./trace.ts')).printTrace(file, flags);
  });

addSetupFlags(rootCommand.command('worksheet').description('print exercises and their answer keys'))
  .option(
    '--variants <number>',
    'generate this many different exercises of equal difficulty',
    createIntegerParser(1, MAX_VARIANTS),
  )
  .option(
    '--seed <number>',
    'the random seed; equal seeds generate equal exercises (default: 1)',
    createIntegerParser(0, 2 ** 32 - 1),
  )
  .addOption(new Option('--format <format>', 'the output format').choices(['html', 'latex']).default('html'))
  .addOption(new Option('--part <part>', 'the pages to print').choices(['both', 'worksheet', 'key']).default('both'))
  .action(async (file: string | undefined, flags: WorksheetFlags) => {
    await (await import('./worksheet.ts')).printWorksheet(file, flags);
  });

addOperatorCommand('password', 'print the instructor password, which is required to start a room from another machine')
  .addOption(new Option('--new', 'replace the password with a generated one').conflicts('set'))
  .option('--set', 'replace the password with a line from standard input')
  .action(async (flags: StorageFlags) => (await import('./password.ts')).runPasswordCommand(flags));

addOperatorCommand('rooms', 'list the stored rooms')
  .option('--json', 'print JSON instead of a table')
  .action(async (flags: StorageFlags) => (await import('./room-commands.ts')).printRooms(flags));

addOperatorCommand('export <code>', 'print a room’s results as CSV')
  .addOption(
    new Option('--by <row>', 'print one row per student or per answer')
      .choices(['student', 'answer'])
      .default('student'),
  )
  .action(async (code: string, flags: StorageFlags) => (await import('./room-commands.ts')).exportRoom(code, flags));

addOperatorCommand('delete [codes...]', 'delete rooms, and erase their students’ data from the database files')
  .option('--yes', 'do not ask for confirmation')
  .action(async (codes: string[], flags: StorageFlags) =>
    (await import('./room-commands.ts')).deleteRooms(codes, flags),
  );

addOperatorCommand(
  'recover <code> <pairing-code>',
  'grant host access to the browser that displays this pairing code at /CODE/console',
)
  .option('--revoke-others', 'revoke the access of the room’s other hosts')
  .action(async (code: string, pairingCode: string, flags: StorageFlags) =>
    (await import('./room-commands.ts')).recoverRoom(code, pairingCode, flags),
  );

addOperatorCommand('backup <file>', 'copy the SQLite database to a new file; the server may be running').action(
  async (file: string, flags: StorageFlags) => (await import('./backup.ts')).backUpDatabase(file, flags),
);

addOperatorCommand('restore <file>', 'restore a backup into a data directory that has no database').action(
  async (file: string, flags: StorageFlags) => (await import('./backup.ts')).restoreDatabase(file, flags),
);

// The root command reports an unknown subcommand itself. This is set last, so that the subcommands do not inherit it.
await rootCommand.allowExcessArguments().parseAsync();

/** Adds a subcommand that works on the stored rooms. */
function addOperatorCommand(usage: string, description: string): Command {
  return addStorageFlags(rootCommand.command(usage).description(description));
}
