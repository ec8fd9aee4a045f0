//! The words that the reader knows, and what each can mean.

use std::sync::LazyLock;

use foldhash::HashMap;

bitflags::bitflags! {
    /// The things that a word can mean.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sense: u64 {
        // The parts of a move.
        const VERB = 1;
        /// The word "move" itself, which also titles a step or labels a tuple.
        const MOVE = 1 << 1;
        /// A verb after which "on" means "to".
        const PUT = 1 << 2;
        const DISK = 1 << 3;
        const PEG = 1 << 4;
        const FROM = 1 << 5;
        const TO = 1 << 6;
        const ON = 1 << 7;
        /// Says nothing, inside a move.
        const FILLER = 1 << 8;
        /// Stands between a noun and its label, as in "disk number 1".
        const NUMERAL = 1 << 9;
        /// Several disks, or any disk: what moves is no single one.
        const PLURAL = 1 << 10;
        const PEGS = 1 << 11;
        /// Both a peg and the disks on it.
        const PILE = 1 << 12;
        const EMPTY = 1 << 13;

        // Names.
        const CARDINAL = 1 << 14;
        const ORDINAL = 1 << 15;
        const LEFT = 1 << 16;
        const MIDDLE = 1 << 17;
        const RIGHT = 1 << 18;
        const SOURCE = 1 << 19;
        const SPARE = 1 << 20;
        const TARGET = 1 << 21;
        const SMALLEST = 1 << 22;
        const LARGEST = 1 << 23;
        const SMALL = 1 << 24;
        const MEDIUM = 1 << 25;
        const LARGE = 1 << 26;
        /// Picks a disk only by comparison, as "next" and "smaller" do.
        const RELATIVE = 1 << 27;

        // What a sentence says of its move.
        /// May come before a move that is simply made, as "then" does.
        const LEAD = 1 << 28;
        const AND = 1 << 29;
        /// What came before it in the sentence does not bear on the move.
        const BUT = 1 << 30;
        const NEGATION = 1 << 31;
        /// The move is still to be made.
        const INTENT = 1 << 32;
        /// What follows is why an earlier move is made.
        const PURPOSE = 1 << 33;
        /// The move is only talked about.
        const COMMENT = 1 << 34;
        /// The moves are those that could be made.
        const OPTION = 1 << 35;
        const CODE = 1 << 36;

        // What a text says between its moves.
        const STEP = 1 << 37;
        const PHASE = 1 << 38;
        const EXAMPLE = 1 << 39;
        /// Takes back what came before.
        const RETRACT = 1 << 40;
        /// Takes it back if negated.
        const VALID = 1 << 41;
        /// Announces another try.
        const AGAIN = 1 << 42;
        /// Announces a check or a summary.
        const CHECK = 1 << 43;
        const FINAL = 1 << 44;
        const ANSWER = 1 << 45;
        /// The two words above, together.
        const FINAL_ANSWER = 1 << 46;

        // Titles and labels.
        const ACTION = 1 << 47;
        const START = 1 << 48;
        const END = 1 << 49;
        const STATE = 1 << 50;
        /// A title with this word is no part of a move.
        const OTHER = 1 << 51;

        const SIDE = Self::LEFT.bits() | Self::MIDDLE.bits() | Self::RIGHT.bits();
        const ROLE = Self::SOURCE.bits() | Self::SPARE.bits() | Self::TARGET.bits();
        const SIZE = Self::SMALLEST.bits() | Self::LARGEST.bits() | Self::SMALL.bits()
            | Self::MEDIUM.bits() | Self::LARGE.bits();
        const RETRY = Self::RETRACT.bits() | Self::AGAIN.bits();
    }
}

/// The senses of a word in lower case, and its value if it is a number.
pub fn look_up(word: &str) -> (Sense, u32) {
    static LEXICON: LazyLock<HashMap<&str, (Sense, u32)>> = LazyLock::new(|| {
        let mut lexicon = HashMap::<_, (Sense, u32)>::default();
        for &(sense, words) in ENGLISH.iter().chain(OTHER_LANGUAGES) {
            for (count, word) in (1..).zip(words.split_whitespace()) {
                let entry = lexicon.entry(word).or_default();
                entry.0 |= sense;
                if sense.intersects(Sense::CARDINAL | Sense::ORDINAL) {
                    entry.1 = count;
                }
            }
        }
        lexicon
    });
    let adverb = || if word.ends_with("ly") { Sense::LEAD | Sense::FILLER } else { Sense::empty() };
    LEXICON.get(word).copied().unwrap_or_else(|| (adverb(), 0))
}

#[rustfmt::skip]
const ENGLISH: &[(Sense, &str)] = &[
    (Sense::VERB, "move moves moved moving transfer transfers transferred transferring take put \
        putting place placed placing shift slide bring lift pick grab remove carry relocate send \
        return returns drop set lower park"),
    (Sense::MOVE, "move moves action transfer"),
    (Sense::PUT, "put putting place placed placing drop set lower park"),
    (Sense::DISK, "disk disc ring piece plate"),
    (Sense::PEG, "peg rod tower pole stack post pin column spindle needle stick pillar"),
    (Sense::FROM, "from off"),
    (Sense::TO, "to onto into"),
    (Sense::ON, "on at atop"),
    (Sense::FILLER, "the top topmost uppermost of back over across straight up it is now again \
        then and empty free single sized hand most which its labeled labelled goes all way by \
        current final position right"),
    (Sense::NUMERAL, "number no nr num id size index"),
    (Sense::PLURAL, "disks discs rings pieces plates rest them both everything subtower substack \
        recursively nth"),
    (Sense::PEGS, "pegs rods towers poles stacks posts pins"),
    (Sense::PILE, "tower stack pile"),
    (Sense::EMPTY, "empty none nothing"),
    (Sense::CARDINAL, "one two three four five six seven eight nine ten"),
    (Sense::ORDINAL, "first second third fourth fifth sixth seventh eighth ninth tenth"),
    (Sense::LEFT, "left leftmost"),
    (Sense::MIDDLE, "middle mid center centre central"),
    (Sense::RIGHT, "right rightmost"),
    (Sense::SOURCE, "source src origin start starting"),
    (Sense::SPARE, "auxiliary aux spare helper temporary temp intermediate buffer via"),
    (Sense::TARGET, "target destination dest dst goal"),
    (Sense::SMALLEST, "smallest tiniest"),
    (Sense::LARGEST, "largest biggest"),
    (Sense::SMALL, "small little tiny"),
    (Sense::MEDIUM, "medium middle mid"),
    (Sense::LARGE, "large big"),
    (Sense::RELATIVE, "next smaller larger bigger remaining other last bottom"),
    (Sense::LEAD, "first second third fourth fifth sixth seventh then next now last and so we you \
        will let us just after afterwards that this again also by begin start finish please ok \
        okay the go do at"),
    (Sense::AND, "and then"),
    (Sense::BUT, "so but instead therefore thus"),
    (Sense::NEGATION, "not no cannot never unable impossible nor without none avoid"),
    (Sense::INTENT, "need needs must want wants aim goal objective task plan idea strategy key \
        before until eventually ultimately later should subgoal approach"),
    (Sense::PURPOSE, "to so which because since as where allowing freeing letting making"),
    (Sense::COMMENT, "example examples instance if would could might suppose format note notice \
        remember recall means meaning cycle cycles pattern whenever"),
    (Sense::OPTION, "possible available options option choices candidates either"),
    (Sense::CODE, "print println printf echo cout console def yield writeln function"),
    (Sense::STEP, "step steps turn round"),
    (Sense::PHASE, "phase part stage"),
    (Sense::EXAMPLE, "example examples instance if suppose like comparison alternatively \
        alternative"),
    (Sense::RETRACT, "wait wrong mistake oops incorrect illegal invalid undo error sorry \
        apologies scratch ignore correction backtrack"),
    (Sense::VALID, "allowed right work valid legal correct"),
    (Sense::AGAIN, "again restart redo retry corrected correct correctly revised instead actually \
        better attempt try shorter fewer improved fix fixed reconsider rethink over beginning"),
    (Sense::CHECK, "verify verification verifying check checking confirm trace simulate \
        simulation summary summarize summarise recap short compact explanation walkthrough why \
        observations"),
    (Sense::FINAL, "final"),
    (Sense::ANSWER, "answer solution"),
    (Sense::ACTION, "action move moves movement instruction operation description"),
    (Sense::START, "start starting initial old"),
    (Sense::END, "end ending final new goal"),
    (Sense::STATE, "state states configuration position board initial"),
    (Sense::OTHER, "state states time after before result contents distance total"),
];

/// Spanish, Portuguese, French, Italian, German, Russian, Chinese and Japanese. A Chinese
/// character is a word by itself.
#[rustfmt::skip]
const OTHER_LANGUAGES: &[(Sense, &str)] = &[
    (Sense::VERB, "mover mueve mueva movemos mova déplacer déplacez déplace sposta spostare muovi \
        bewege bewegen verschiebe lege переместить переместите перенести переложить 将 把 移"),
    (Sense::DISK, "disco disque scheibe диск 盘 盤 ディスク"),
    (Sense::PEG, "torre poste varilla clavija pino haste tour tige piquet piolo palo asta stab \
        turm stange стержня стержень 柱 杆 塔"),
    (Sense::FROM, "de del desde do da du depuis dal dalla von vom с со из 从 從"),
    (Sense::TO, "al hacia hasta para à au vers alla nach auf zu zum на 到 至 から"),
    (Sense::FILLER, "el la le il die den der 圆 圓 円 子 动 動 を"),
    (Sense::NUMERAL, "号 號"),
    (Sense::PLURAL, "discos disques dischi scheiben диска дисков диски 个 個 枚"),
    (Sense::STEP, "paso passo étape schritt zug шаг ход 第 步"),
];
