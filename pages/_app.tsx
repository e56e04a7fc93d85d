import '@fontsource-variable/inter/wght.css';
import '#app/globals.css';
import type { AppProps } from 'next/app';
import type { ReactNode } from 'react';

export default function App({ Component }: AppProps): ReactNode {
  return <Component />;
}
