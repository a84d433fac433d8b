for (const { program, args } of intutic.shell()) {
  if (program === 'git' && args.includes('push') && args.includes('--force')) {
    intutic.verdict({ action: 'block', reason: 'Do not force-push. Push to a new branch.' });
  }
}
