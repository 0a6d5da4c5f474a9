/** What frontend/pages/offline.py puts before the service worker's script. */
declare const RELEASE: {
  id: string;
  files: string[];
  tableScripts: string[];
  pages: string[];
  homes: string[];
};
