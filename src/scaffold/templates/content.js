const text = intutic.context.responseContent ?? '';
if (text.includes('INTERNAL ONLY')) {
  intutic.verdict({ action: 'warn', reason: 'This text is marked as internal.' });
}
