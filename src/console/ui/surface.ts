import { useLayoutEffect, useRef, useState, useSyncExternalStore, type RefObject } from 'react';

// For what is drawn by script, and so must know its size and the theme's colours.

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function useSize<Measured extends HTMLElement>(): [RefObject<Measured | null>, Size] {
  const ref = useRef<Measured>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current as Measured;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

/** Gives the value of a variable of theme.css, by its name. */
export type Theme = (name: string) => string;

const newTheme = (): Theme => (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const darkMode = matchMedia('(prefers-color-scheme: dark)');
const [LIGHT, DARK] = [newTheme(), newTheme()];

function onSchemeChange(listener: () => void): () => void {
  darkMode.addEventListener('change', listener);
  return () => darkMode.removeEventListener('change', listener);
}

/** It is another function in each colour scheme, so that what depends on it is drawn again. */
export function useTheme(): Theme {
  return useSyncExternalStore(onSchemeChange, () => (darkMode.matches ? DARK : LIGHT));
}

/** `draw` works in CSS pixels, and runs again when it, the size or the theme changes. */
export function useCanvas(
  { width, height }: Size,
  draw: (pen: CanvasRenderingContext2D, theme: Theme) => void,
): RefObject<HTMLCanvasElement | null> {
  const ref = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useLayoutEffect(() => {
    const pen = ref.current?.getContext('2d');
    if (!pen || width === 0) return;
    Object.assign(pen.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    draw(pen, theme);
  }, [width, height, draw, theme]);
  return ref;
}
