export { HomePage as default } from '#app/_features/home/home-page.tsx';
