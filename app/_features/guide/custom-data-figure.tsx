'use client';

import { type ReactNode, useEffect, useState } from 'react';
import { isRejection } from '#lib/rejection.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { Figure, STORAGE_FAILURE_MESSAGE } from './figure.tsx';
import { createBrowserStore, createLinkStore, type FigureStore } from './figure-store.ts';

const CUSTOM_DATA_STORE = createBrowserStore('own');

/** The figure for the reader's custom data. A share link opens in it, without modifying the stored data. */
export function CustomDataFigure(): ReactNode {
  const [shareLink, setShareLink] = useState<{
    store: FigureStore;
    customDatasetName: string | undefined;
  } | null>(null);
  const [error, setError] = useState<string | null>(null);

  useEffect(() => {
    async function openShareLink(): Promise<void> {
      if (!location.hash.startsWith('#setup=')) return;
      const setup = (await import('#lib/formats/share-link.ts')).decodeShareFragment(location.hash);
      setError(isRejection(setup) ? setup.message : null);
      const customDatasetName = (await CUSTOM_DATA_STORE.read())?.setup.dataset.name;
      setShareLink(isRejection(setup) ? null : { store: createLinkStore(setup), customDatasetName });
      document.getElementById('own-data')?.scrollIntoView();
    }
    const handleHashChange = (): void => void openShareLink();
    handleHashChange();
    window.addEventListener('hashchange', handleHashChange);
    return () => window.removeEventListener('hashchange', handleHashChange);
  }, []);

  function closeShareLink(): void {
    setShareLink(null);
    // A new history entry, so that the browser's Back button returns to the link.
    location.hash = 'own-data';
  }

  async function storeLinkData(store: FigureStore): Promise<void> {
    const data = await store.read();
    if (data && (await CUSTOM_DATA_STORE.write({ data, isNewDataset: true }))) closeShareLink();
    else setError(STORAGE_FAILURE_MESSAGE);
  }

  return (
    <>
      <div className="mx-auto mt-4 flex max-w-[42rem] flex-col gap-2 px-4 empty:hidden">
        <FormError message={error} />
        {shareLink && (
          <div className="flex flex-wrap items-center gap-2 rounded-xl bg-accent-soft p-3 text-sm">
            <p className="w-full wrap-anywhere">
              This is the data from a link. Your changes to it are kept in this page’s address.
              {shareLink.customDatasetName !== undefined &&
                ` Your own data, “${shareLink.customDatasetName}”, is still in this browser.`}
            </p>
            {shareLink.customDatasetName !== undefined && <Button onClick={closeShareLink}>Back to my data</Button>}
            <Button onClick={() => void storeLinkData(shareLink.store)}>
              {shareLink.customDatasetName === undefined ? 'Keep it in this browser' : 'Replace my data with it'}
            </Button>
          </div>
        )}
      </div>
      <Figure scene="run" store={shareLink?.store ?? CUSTOM_DATA_STORE} isCustom />
    </>
  );
}
