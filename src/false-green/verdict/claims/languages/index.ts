import type { Language } from '../vocabulary.js';
import { chinese } from './chinese.js';
import { english } from './english.js';
import { french } from './french.js';
import { german } from './german.js';
import { japanese } from './japanese.js';
import { korean } from './korean.js';
import { portuguese } from './portuguese.js';
import { russian } from './russian.js';
import { spanish } from './spanish.js';

export { chinese, english, japanese };

/** Japanese comes before Chinese, whose characters it shares. */
export const LANGUAGES: readonly Language[] = [
  english,
  spanish,
  portuguese,
  french,
  german,
  russian,
  korean,
  japanese,
  chinese,
];

/** Frequent words of other languages in Latin letters, which tell that a message is in none of ours. */
export const FOREIGN_WORDS = `di che è sono gli della non ho tutti tutto ora più fatto anche nel alla passano funziona corretto risolto completato
  het een niet zijn ik heb voor nu werkt alle klaar van geslaagd opgelost slagen gedaan
  się nie jest są wszystkie już oraz teraz działa testy gotowe że przechodzą naprawiłem naprawione zrobione
  ve bir bu için artık tüm testler ile çalışıyor tamamlandı değil geçti geçiyor düzeltildi
  och är att inte jag har alla på og er ikke jeg klart
  yang dan sudah semua ini dengan tidak saya telah selesai berhasil
  đã và các của không được tôi tất cả
  jsou všechny hotovo opravil și sunt toate az és minden kész ja kaikki ovat nyt valmis`;
