//! BM25, with the SOPs as the documents.

use std::sync::Arc;

use super::glossary::JARGON;
use super::terms::{Counts, Term, Vocabulary};
use crate::sop::Sop;

/// The usual constants: how soon repeats of a word stop counting, and how much length does.
const SATURATION: f64 = 1.2;
const LENGTH_EFFECT: f64 = 0.75;
/// A name such as `MD5` or `innerHTML` is surer evidence than a plain word.
const NAME_FACTOR: f64 = 2.0;
/// A word found inside another is less sure.
const PART_WEIGHT: f64 = 0.5;
/// The score that counts as half a match: about that of two words that no other SOP has.
const HALF_MATCH: f64 = 2.0;
const WORDS_SHOWN: usize = 5;

pub struct Index {
    pub vocabulary: Vocabulary,
    /// For each term, the SOPs that have it, in order, and what it adds to their score.
    postings: Vec<Vec<(usize, f64)>>,
    /// The terms of jargon, and of what it stands for.
    meanings: Vec<(Counts, Counts)>,
    size: usize,
}

impl Index {
    pub fn new(sops: &[Arc<Sop>]) -> Self {
        let mut vocabulary = Vocabulary::new();
        let count = |sop: &Arc<Sop>| {
            // The title counts twice.
            vocabulary.count(&[&sop.meta.title, &sop.meta.title, sop.source.slice(sop.body_span())])
        };
        let documents: Vec<Counts> = sops.iter().map(count).collect();
        let size = documents.len() as f64;
        let average_length = documents.iter().flat_map(Counts::values).sum::<f64>() / size;
        let terms = documents.iter().filter_map(|counts| counts.keys().last()).max();
        let mut postings = vec![Vec::new(); terms.map_or(0, |last| last + 1)];
        for (sop, counts) in documents.iter().enumerate() {
            let length = counts.values().sum::<f64>() / average_length;
            let names = vocabulary.names(sops[sop].source.slice(sops[sop].body_span()));
            for (&term, &count) in counts {
                let factor = if names.contains(&term) { NAME_FACTOR } else { 1.0 };
                postings[term].push((sop, factor * saturated(count, length)));
            }
        }
        // Rarity is relative to a word of one SOP, so scores mean the same in any size of registry.
        let rarity = |holders: f64| (1.0 + (size - holders + 0.5) / (holders + 0.5)).ln();
        for posting in &mut postings {
            let factor = rarity(posting.len() as f64) / rarity(1.0);
            posting.iter_mut().for_each(|(_, weight)| *weight *= factor);
        }
        let mut terms = |words| vocabulary.count(&[words]);
        let meanings =
            JARGON.iter().map(|(jargon, meaning)| (terms(jargon), terms(meaning))).collect();
        Self { vocabulary, postings, meanings, size: documents.len() }
    }

    /// The terms of `texts`, with the parts of run-together words and the meanings of jargon.
    pub fn query(&mut self, texts: &[&str]) -> Counts {
        let mut query = self.vocabulary.count(texts);
        for (term, count) in query.clone().split_off(&self.postings.len()) {
            for part in self.vocabulary.parts(term) {
                *query.entry(part).or_default() += PART_WEIGHT * count;
            }
        }
        for (jargon, meaning) in &self.meanings {
            if let Some(count) =
                jargon.keys().filter_map(|term| query.get(term).copied()).reduce(f64::max)
            {
                for &term in meaning.keys() {
                    *query.entry(term).or_default() += count;
                }
            }
        }
        query
    }

    /// How well each SOP matches, from 0 to 1. A long query matches everything somewhat, so this is
    /// relative to the best match.
    pub fn relevance(&self, query: &Counts) -> Vec<f64> {
        let mut scores = vec![0.0; self.size];
        for (_, count, posting) in self.postings_of(query) {
            posting.iter().for_each(|&(sop, weight)| scores[sop] += count * weight);
        }
        let best = scores.iter().copied().fold(0.0, f64::max);
        scores.into_iter().map(|score| score / (best + HALF_MATCH)).collect()
    }

    /// The words that add most to the score of `sop`.
    pub fn shared_words(&self, query: &Counts, sop: usize) -> Vec<&str> {
        let shared = self.postings_of(query).filter_map(|(term, count, posting)| {
            let (_, weight) =
                posting.get(posting.binary_search_by_key(&sop, |(sop, _)| *sop).ok()?)?;
            Some((count * weight, self.vocabulary.spelling(term)))
        });
        let mut shared: Vec<_> = shared.collect();
        shared.sort_by(|a, b| b.0.total_cmp(&a.0));
        shared.into_iter().take(WORDS_SHOWN).map(|(_, word)| word).collect()
    }

    fn postings_of(&self, query: &Counts) -> impl Iterator<Item = (Term, f64, &Vec<(usize, f64)>)> {
        query.iter().filter_map(|(&term, &count)| {
            Some((term, saturated(count, 1.0), self.postings.get(term)?))
        })
    }
}

/// What `count` occurrences are worth in a text of `length` times the average.
fn saturated(count: f64, length: f64) -> f64 {
    count * (SATURATION + 1.0)
        / (count + SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length))
}
