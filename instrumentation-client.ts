// Next.js runs this file on every page, under both routers, before it hydrates.
import { installTranslationGuard } from '#app/_browser/translation-guard.ts';

installTranslationGuard();
